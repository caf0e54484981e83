import { jsonSettings } from "../../install/jsonSettings.js"
import type { Setup } from "../../install/Setup.js"

/** Gemini CLI lists and disables hooks by name. */
const name = "turnout"

export const setup: Setup = {
  format: jsonSettings({
    fields: (seconds) => ({ name, timeout: seconds * 1000 }),
    takes: ["comment"],
    switches: [
      { path: ["hooksConfig", "enabled"], isOff: (value) => value === false },
      { path: ["hooksConfig", "disabled"], isOff: (value) => Array.isArray(value) && value.includes(name) },
    ],
  }),
}
