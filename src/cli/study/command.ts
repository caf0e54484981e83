import * as Args from "@effect/cli/Args"
import * as Command from "@effect/cli/Command"
import * as Options from "@effect/cli/Options"
import * as Effect from "effect/Effect"
import { describe, listing } from "../help.js"
import { argument, encoding, flag, optional } from "../options.js"

const out = (description: string): Options.Options<string | undefined> =>
  optional(Options.text("out").pipe(Options.withAlias("o"), Options.withPseudoName("DIR")), description)

const init = Command.make(
  "init",
  { folder: Args.withDefault(argument("folder", "Where to write it. Default: here."), ".") },
  ({ folder }) =>
    Effect.flatMap(
      Effect.promise(() => import("./init.js")),
      ({ init }) => init(folder),
    ),
).pipe(describe("Write a small study that runs at once, with no key.", "turnout study init my-study"))

const run = Command.make(
  "run",
  {
    file: Args.withDefault(argument("study", "The study file. Default: study.yaml."), "study.yaml"),
    out: out("The folder for the reports. Default: report, beside the study file."),
    dryRun: flag("dry-run", "Show the calls, tokens, cost and time ahead, and one exact request for each arm."),
    offline: flag("offline", "Use cached answers only: no network and no key."),
    check: flag("check", "Exit with 1 unless the verdict is pass."),
    encoding,
  },
  (options) =>
    Effect.flatMap(
      Effect.promise(() => import("./run.js")),
      ({ run }) => run(options),
    ),
).pipe(
  describe(
    "Run a study, and write its verdict as report.json, report.md and report.html.",
    "turnout study run study.yaml --dry-run",
    "turnout study run study.yaml --out report",
  ),
)

const report = Command.make(
  "report",
  {
    source: argument("report", "A report.json, or the folder that holds it."),
    out: out("The folder for the new reports. Without it, the verdict is only printed."),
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

const subcommands = [init, run, report] as const

export const study = listing(
  Command.make("study").pipe(
    describe("Find out whether one classifier may replace another.", "turnout study init my-study"),
    Command.withSubcommands(subcommands),
  ),
  subcommands,
)
