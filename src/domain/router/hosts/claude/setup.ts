import { jsonSettings } from "../../install/jsonSettings.js"
import type { Setup } from "../../install/Setup.js"

export const setup: Setup = {
  // It runs hooks in Git Bash.
  windowsShell: "sh",
  format: jsonSettings({
    fields: (timeout) => ({ timeout }),
    takes: ["byte-order mark"],
    switches: [{ path: ["disableAllHooks"], isOff: (value) => value === true }],
  }),
}
