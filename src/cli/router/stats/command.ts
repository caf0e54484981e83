import * as Command from "@effect/cli/Command"
import * as Effect from "effect/Effect"
import { describe } from "../../help.js"
import { flag } from "../../options.js"

export const stats = Command.make("stats", { json: flag("json", "Print the figures as JSON.") }, (options) =>
  Effect.flatMap(
    Effect.promise(() => import("./stats.js")),
    (run) => run.stats(options),
  ),
).pipe(describe("Count decisions, corrections, and how pipelines ended.", "turnout stats", "turnout stats --json"))
