import { jsonSettings } from "../../install/jsonSettings.js"
import type { Setup } from "../../install/Setup.js"

export const setup: Setup = {
  projectSearch: "repository's root",
  format: jsonSettings({
    fields: (timeoutSec) => ({ timeoutSec }),
    blank: { version: 1 },
    switches: [{ path: ["disableAllHooks"], isOff: (value) => value === true }],
  }),
}
