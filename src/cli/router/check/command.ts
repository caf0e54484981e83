import { command, onDemand } from "../../define.js"
import { argument, repeated } from "../../options.js"

export const check = command({
  name: "check",
  summary: "Run the project's tests, and print a receipt that the hook can verify.",
  examples: ["turnout check", "turnout check -- test/login.test.js"],
  parameters: {
    narrowing: repeated(argument("words", "After --: arguments for the test command, to run only some tests.")),
  },
  run: onDemand(async () => (await import("./check.js")).check),
})
