import { jsonSettings } from "../../install/jsonSettings.js"
import type { Setup } from "../../install/Setup.js"

export const setup: Setup = {
  projectSearch: "up to the root",
  // It warns in every session of a longer timeout than 3 s at the session's end.
  format: jsonSettings({ fields: (timeout, event) => ({ timeout: event === "SessionEnd" ? 3 : timeout }) }),
  userMust: "Codex skips a hook until you trust it: start codex, and approve turnout's in /hooks.",
}
