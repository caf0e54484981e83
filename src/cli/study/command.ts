import * as Args from "@effect/cli/Args"
import * as Command from "@effect/cli/Command"
import * as Options from "@effect/cli/Options"
import * as Effect from "effect/Effect"
import { describe, listing } from "../help.js"
import { report } from "./reportCommand.js"

const flag = (name: string, description: string): Options.Options<boolean> =>
  Options.boolean(name).pipe(Options.withDescription(description))

const init = Command.make(
  "init",
  { folder: Args.text({ name: "DIR" }).pipe(Args.withDescription("The folder to write to."), Args.withDefault(".")) },
  ({ folder }) =>
    Effect.flatMap(
      Effect.promise(() => import("./init.js")),
      ({ init }) => init(folder),
    ),
).pipe(describe("Write a small study that runs at once, with no key.", "turnout study init my-study"))

const run = Command.make(
  "run",
  {
    file: Args.text({ name: "STUDY" }).pipe(Args.withDescription("The study file."), Args.withDefault("study.yaml")),
    out: Options.text("out").pipe(
      Options.withAlias("o"),
      Options.withDescription("The folder for the reports. Default: report, beside the study file."),
      Options.optional,
    ),
    dryRun: flag("dry-run", "Show the calls, tokens, cost and time ahead, and one exact request for each arm."),
    offline: flag("offline", "Use cached answers only: no network and no key."),
    check: flag("check", "Exit with 1 unless the verdict is pass."),
    encoding: Options.text("encoding").pipe(
      Options.withDescription("The data files' encoding, such as big5, where the guess is wrong."),
      Options.optional,
    ),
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

const subcommands = [init, run, report] as const

export const study = listing(
  Command.make("study").pipe(
    describe("Find out whether one classifier may replace another.", "turnout study init my-study"),
    Command.withSubcommands(subcommands),
  ),
  subcommands,
)
