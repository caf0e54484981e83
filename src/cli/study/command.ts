import { command, group, onDemand } from "../define.js"
import { argument, encoding, flag, optionalText, repeated, withDefault } from "../options.js"

const init = command({
  name: "init",
  summary: "Write a study that runs at once, with no key: over your own file, or over made-up rows.",
  examples: ["turnout study init triage --from tickets.csv", "turnout study init my-study"],
  parameters: {
    folder: withDefault(argument("folder", "Where to write it. Default: here."), "."),
    from: optionalText("from", "FILE", "Your texts and labels: CSV, TSV, xlsx or JSON. It is never changed."),
    text: optionalText("text", "COLUMN", "The column with the texts. Default: the one that plainly is."),
    label: optionalText("label", "COLUMN", "The column with the right labels. Default: the one that plainly is."),
    incumbent: optionalText("incumbent", "COLUMN", "The column with the answers of the classifier that runs today."),
    encoding,
  },
  run: onDemand(async () => (await import("./init.js")).init),
})

const run = command({
  name: "run",
  summary: "Run a study, and write its verdict as report.json, report.md and report.html.",
  examples: ["turnout study run study.yaml --dry-run", "turnout study run study.yaml --out report"],
  parameters: {
    file: withDefault(argument("study", "The study file. Default: study.yaml."), "study.yaml"),
    out: optionalText("out", "DIR", "The folder for the reports. Default: report, beside the study file.", "o"),
    dryRun: flag("dry-run", "Show the calls, tokens, cost and time ahead, and one exact request for each arm."),
    offline: flag("offline", "Use cached answers only: no network and no key."),
    fresh: flag("fresh", "Ask again what the cache holds, and keep the new answers."),
    check: flag("check", "Exit with 1 unless the verdict is pass. A candidate that is not pinned is asked afresh."),
    encoding,
  },
  run: onDemand(async () => (await import("./run.js")).run),
})

const report = command({
  name: "report",
  summary: "Compute every figure and the verdict again, from a report.json's rows alone.",
  examples: ["turnout study report report/report.json --out again"],
  parameters: {
    source: argument("report", "A report.json, or the folder that holds it."),
    out: optionalText("out", "DIR", "The folder for the new reports. Without it, the verdict is only printed.", "o"),
  },
  run: onDemand(async () => (await import("./report.js")).report),
})

const exportClassifier = command({
  name: "export",
  summary: "Write the candidate that a study measured as one file, for turnout classify and loadClassifier.",
  examples: ["turnout study export triage/study.yaml --out triage.turnout"],
  parameters: {
    file: withDefault(argument("study", "The study file. Default: study.yaml."), "study.yaml"),
    out: optionalText("out", "FILE", "The file to write. Default: classifier.turnout, beside the study file.", "o"),
    report: optionalText("report", "DIR", "The study's report. Default: report, beside the study file."),
    encoding,
  },
  run: onDemand(async () => (await import("./export.js")).exportClassifier),
})

export const classify = command({
  name: "classify",
  summary: "Classify a text, or a file of rows, with a classifier that a study exported.",
  examples: [
    'turnout classify triage.turnout "my card has not arrived"',
    "turnout classify triage.turnout --batch new.csv",
  ],
  parameters: {
    file: argument("classifier", "The file that turnout study export wrote."),
    words: repeated(argument("text", "The text to classify.")),
    state: optionalText("state", "JSON", "The state's other columns, such as previous_turn, as a JSON object."),
    json: flag("json", "Print the result as JSON, with every question's answer."),
    batch: optionalText("batch", "ROWS", "Print a line of JSON for each row of this file. - is standard input."),
    encoding,
  },
  run: onDemand(async () => (await import("./classify.js")).classify),
})

const compare = command({
  name: "compare",
  summary: "Show what changed between two reports: rows fixed and broken, labels, cost and time.",
  examples: ["turnout study compare last-week/report.json report/report.json --check"],
  parameters: {
    before: argument("A", "The earlier report.json, or the folder that holds it."),
    after: argument("B", "The later one."),
    check: flag("check", "Exit with 1 where B is worse than the accuracy margin or the label gate allows."),
  },
  run: onDemand(async () => (await import("./compare.js")).compare),
})

export const study = group({
  name: "study",
  summary: "Find out whether one classifier may replace another.",
  examples: ["turnout study init my-study"],
  subcommands: [init, run, report, compare, exportClassifier],
})
