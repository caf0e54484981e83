import { command, onDemand } from "../../define.js"

export const doctor = command({
  name: "doctor",
  summary: "Say what is wrong with the set-up, and how to mend it.",
  examples: ["turnout doctor"],
  parameters: {},
  run: onDemand(async () => (await import("./doctor.js")).doctor),
})
