import * as Args from "@effect/cli/Args"
import * as Command from "@effect/cli/Command"
import * as Options from "@effect/cli/Options"
import * as Effect from "effect/Effect"
import { describe } from "../help.js"

export const report = Command.make(
  "report",
  {
    source: Args.text({ name: "REPORT" }).pipe(Args.withDescription("A report.json, or the folder that holds it.")),
    out: Options.text("out").pipe(
      Options.withAlias("o"),
      Options.withDescription("The folder for the new reports. Without it, the verdict is only printed."),
      Options.optional,
    ),
  },
  (options) =>
    Effect.flatMap(
      Effect.promise(() => import("./report.js")),
      ({ report }) => report(options),
    ),
).pipe(
  describe(
    "Compute every figure and the verdict again, from a report.json's rows alone.",
    "turnout study report report/report.json --out again",
  ),
)
