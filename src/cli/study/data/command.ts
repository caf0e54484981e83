import * as Command from "@effect/cli/Command"
import * as Options from "@effect/cli/Options"
import * as Effect from "effect/Effect"
import { hostIds } from "../../../domain/router/hosts/Host.js"
import { describe, listing } from "../../help.js"
import { argument, encoding, flag, optional, optionalText, requiredText } from "../../options.js"

const study = argument("study", "The study file, which names the data and the labels.")

const pull = Command.make(
  "pull",
  {
    query: argument("query", "A file with one SELECT, with a turn_id for each row."),
    study: optionalText("study", "FILE", "A study, for the file to write, its gold columns and its strata."),
    out: optionalText("out", "FILE", "The JSON Lines file to write. Default: the study's data."),
    labels: optionalText("labels", "FILE", "An earlier data file, whose gold is carried over by turn_id."),
    strata: optionalText("strata", "COLUMN", "The column to count rows by. Default: the study's."),
    encoding,
  },
  (options) =>
    Effect.flatMap(
      Effect.promise(() => import("./pull.js")),
      ({ pull }) => pull(options),
    ),
).pipe(
  describe(
    "Stream a query's rows from PostgreSQL (DATABASE_URL, read-only) to a data file.",
    "turnout data pull turns.sql --study study.yaml --labels old.jsonl",
    "turnout data pull turns.sql --out turns.jsonl",
  ),
)

const label = Command.make(
  "label",
  {
    study,
    question: optionalText("question", "NAME", "Ask only this question. Default: each one that a turn lacks."),
    errors: optionalText("errors", "REPORT", "A report.json: write sketches of the errors that it lists."),
    encoding,
  },
  (options) =>
    Effect.flatMap(
      Effect.promise(() => import("./label.js")),
      ({ label }) => label(options),
    ),
).pipe(
  describe(
    "Label a study's turns in the terminal. Each label is saved at once.",
    "turnout data label study.yaml",
    "turnout data label study.yaml --errors out/report.json",
  ),
)

const exportSheet = Command.make(
  "export",
  {
    study,
    out: requiredText("out", "FILE", "The sheet to write: xlsx or csv."),
    unlabelled: flag("unlabelled", "Only the turns that lack a label."),
    encoding,
  },
  (options) =>
    Effect.flatMap(
      Effect.promise(() => import("./export.js")),
      ({ exportSheet }) => exportSheet(options),
    ),
).pipe(describe("Write a study's turns as a sheet to label.", "turnout data export study.yaml --out sheet.xlsx"))

const merge = Command.make(
  "merge",
  {
    study,
    sheet: argument("sheet", "Any table with turn_id and labels."),
    overwrite: flag("overwrite", "Let the sheet replace labels that differ."),
    encoding,
  },
  (options) =>
    Effect.flatMap(
      Effect.promise(() => import("./merge.js")),
      ({ merge }) => merge(options),
    ),
).pipe(describe("Bring a sheet's labels into a study's data, by turn_id.", "turnout data merge study.yaml sheet.xlsx"))

const transcripts = Command.make(
  "transcripts",
  {
    out: requiredText("out", "FILE", "The JSON Lines file to write."),
    host: optional(Options.choice("host", hostIds), "Only this host's. Default: all."),
  },
  (options) =>
    Effect.flatMap(
      Effect.promise(() => import("./transcripts.js")),
      ({ transcripts }) => transcripts(options),
    ),
).pipe(
  describe("Write your own turns with coding agents as a study's data.", "turnout data transcripts --out turns.jsonl"),
)

const subcommands = [pull, label, exportSheet, merge, transcripts] as const

export const data = listing(
  Command.make("data").pipe(
    describe("Get turns for a study, and label them.", "turnout data label study.yaml"),
    Command.withSubcommands(subcommands),
  ),
  subcommands,
)
