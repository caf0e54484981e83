import * as Effect from "effect/Effect"
import { command, group } from "../define.js"
import { argument, encoding, flag, optionalText, orElse } from "../options.js"

const init = command({
  name: "init",
  summary: "Write a small study that runs at once, with no key.",
  examples: ["turnout study init my-study"],
  parameters: { folder: orElse(argument("folder", "Where to write it. Default: here."), ".") },
  run: ({ folder }) =>
    Effect.flatMap(
      Effect.promise(() => import("./init.js")),
      ({ init }) => init(folder),
    ),
})

const run = command({
  name: "run",
  summary: "Run a study, and write its verdict as report.json, report.md and report.html.",
  examples: ["turnout study run study.yaml --dry-run", "turnout study run study.yaml --out report"],
  parameters: {
    file: orElse(argument("study", "The study file. Default: study.yaml."), "study.yaml"),
    out: optionalText("out", "DIR", "The folder for the reports. Default: report, beside the study file.", "o"),
    dryRun: flag("dry-run", "Show the calls, tokens, cost and time ahead, and one exact request for each arm."),
    offline: flag("offline", "Use cached answers only: no network and no key."),
    fresh: flag("fresh", "Ask again what the cache holds, and keep the new answers."),
    check: flag("check", "Exit with 1 unless the verdict is pass. A candidate that is not pinned is asked afresh."),
    encoding,
  },
  run: (options) =>
    Effect.flatMap(
      Effect.promise(() => import("./run.js")),
      ({ run }) => run(options),
    ),
})

const report = command({
  name: "report",
  summary: "Compute every figure and the verdict again, from a report.json's rows alone.",
  examples: ["turnout study report report/report.json --out again"],
  parameters: {
    source: argument("report", "A report.json, or the folder that holds it."),
    out: optionalText("out", "DIR", "The folder for the new reports. Without it, the verdict is only printed.", "o"),
  },
  run: (options) =>
    Effect.flatMap(
      Effect.promise(() => import("./report.js")),
      ({ report }) => report(options),
    ),
})

export const study = group({
  name: "study",
  summary: "Find out whether one classifier may replace another.",
  examples: ["turnout study init my-study"],
  subcommands: [init, run, report],
})
