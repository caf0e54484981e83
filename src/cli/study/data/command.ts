import { hostIds } from "../../../domain/router/hosts/Host.js"
import { command, group, onDemand } from "../../define.js"
import { argument, encoding, flag, optionalChoice, optionalText, requiredText } from "../../options.js"

const study = argument("study", "The study file, which names the data and the labels.")

const pull = command({
  name: "pull",
  summary: "Stream a query's rows from PostgreSQL (DATABASE_URL, read-only) to a data file.",
  examples: [
    "turnout data pull turns.sql --study study.yaml --labels old.jsonl",
    "turnout data pull turns.sql --out turns.jsonl",
  ],
  parameters: {
    query: argument("query", "A file with one SELECT, with a turn_id for each row."),
    study: optionalText("study", "FILE", "A study, for the file to write, its gold columns and its strata."),
    out: optionalText("out", "FILE", "The JSON Lines file to write. Default: the study's data."),
    labels: optionalText("labels", "FILE", "An earlier data file, whose gold is carried over by turn_id."),
    strata: optionalText("strata", "COLUMN", "The column to count rows by. Default: the study's."),
    encoding,
  },
  run: onDemand(async () => (await import("./pull.js")).pull),
})

const label = command({
  name: "label",
  summary: "Label a study's turns in the terminal. Each label is saved at once.",
  examples: ["turnout data label study.yaml", "turnout data label study.yaml --errors out/report.json"],
  parameters: {
    study,
    question: optionalText("question", "NAME", "Ask only this question. Default: each one that a turn lacks."),
    errors: optionalText("errors", "REPORT", "A report.json: write sketches of the errors that it lists."),
    encoding,
  },
  run: onDemand(async () => (await import("./label.js")).label),
})

const exportSheet = command({
  name: "export",
  summary: "Write a study's turns as a sheet: to label, or to read the errors and correct their gold.",
  examples: [
    "turnout data export study.yaml --out sheet.xlsx",
    "turnout data export study.yaml --errors report/report.json --out errors.xlsx",
  ],
  parameters: {
    study,
    out: requiredText("out", "FILE", "The sheet to write: xlsx or csv."),
    unlabelled: flag("unlabelled", "Only the turns that lack a label."),
    errors: optionalText("errors", "REPORT", "A report.json: only the turns that an arm got wrong, with the answers."),
    encoding,
  },
  run: onDemand(async () => (await import("./export.js")).exportSheet),
})

const merge = command({
  name: "merge",
  summary: "Bring a sheet's labels into a study's data, by turn_id.",
  examples: ["turnout data merge study.yaml sheet.xlsx"],
  parameters: {
    study,
    sheet: argument("sheet", "Any table with turn_id and labels."),
    overwrite: flag("overwrite", "Let the sheet replace labels that differ."),
    encoding,
  },
  run: onDemand(async () => (await import("./merge.js")).merge),
})

const transcripts = command({
  name: "transcripts",
  summary: "Write your own turns with coding agents as a study's data.",
  examples: ["turnout data transcripts --out turns.jsonl"],
  parameters: {
    out: requiredText("out", "FILE", "The JSON Lines file to write."),
    host: optionalChoice("host", hostIds, "Only this host's. Default: all."),
  },
  run: onDemand(async () => (await import("./transcripts.js")).transcripts),
})

export const data = group({
  name: "data",
  summary: "Get turns for a study, and label them.",
  examples: ["turnout data label study.yaml"],
  subcommands: [pull, label, exportSheet, merge, transcripts],
})
