import { jsonSettings } from "../../install/jsonSettings.js"
import type { Setup } from "../../install/Setup.js"

export const setup: Setup = {
  format: jsonSettings({
    fields: (timeout) => ({ name: "turnout", timeout }),
    takes: ["byte-order mark", "comment"],
    switches: [{ path: ["disableAllHooks"], isOff: (value) => value === true }],
  }),
}
