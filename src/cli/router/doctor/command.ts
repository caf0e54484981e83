import * as Command from "@effect/cli/Command"
import * as Effect from "effect/Effect"
import { describe } from "../../help.js"

export const doctor = Command.make("doctor", {}, () =>
  Effect.flatMap(
    Effect.promise(() => import("./doctor.js")),
    (run) => run.doctor,
  ),
).pipe(describe("Say what is wrong with the set-up, and how to mend it.", "turnout doctor"))
