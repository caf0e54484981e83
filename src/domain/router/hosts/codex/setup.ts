import { jsonSettings } from "../../install/jsonSettings.js"
import type { Setup } from "../../install/Setup.js"

export const setup: Setup = {
  program: "codex",
  windowsShell: "cmd",
  format: jsonSettings({ fields: (timeout) => ({ timeout }) }),
  userMust: "Codex skips a hook until you trust it: start codex, and approve turnout's in /hooks.",
}
