import * as Effect from "effect/Effect"
import { command } from "../../define.js"
import { argument, repeated } from "../../options.js"

export const check = command({
  name: "check",
  summary: "Run the project's tests, and print a receipt that the hook can verify.",
  examples: ["turnout check", "turnout check -- test/login.test.js"],
  parameters: {
    narrowing: repeated(argument("words", "After --: arguments for the test command, to run only some tests.")),
  },
  run: ({ narrowing }) =>
    Effect.flatMap(
      Effect.promise(() => import("./check.js")),
      ({ check }) => check(narrowing),
    ),
})
