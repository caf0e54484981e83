import * as Command from "@effect/cli/Command"
import * as Options from "@effect/cli/Options"
import * as Effect from "effect/Effect"
import { describe } from "../help.js"

export const stats = Command.make(
  "stats",
  { json: Options.boolean("json").pipe(Options.withDescription("Print the figures as JSON.")) },
  (options) =>
    Effect.flatMap(
      Effect.promise(() => import("./stats.js")),
      (run) => run.stats(options),
    ),
).pipe(describe("Count decisions, corrections, and how pipelines ended.", "turnout stats", "turnout stats --json"))
