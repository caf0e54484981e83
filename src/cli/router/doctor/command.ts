import * as Effect from "effect/Effect"
import { command } from "../../define.js"

export const doctor = command({
  name: "doctor",
  summary: "Say what is wrong with the set-up, and how to mend it.",
  examples: ["turnout doctor"],
  parameters: {},
  run: () =>
    Effect.flatMap(
      Effect.promise(() => import("./doctor.js")),
      (run) => run.doctor,
    ),
})
