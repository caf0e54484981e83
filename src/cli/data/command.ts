import * as Args from "@effect/cli/Args"
import * as Command from "@effect/cli/Command"
import * as Options from "@effect/cli/Options"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { hostIds } from "../../domain/hosts/Host.js"
import { describe, listing } from "../help.js"

const optional = (name: string, description: string): Options.Options<string | undefined> =>
  Options.text(name).pipe(Options.withDescription(description), Options.optional, Options.map(Option.getOrUndefined))
const flag = (name: string, description: string): Options.Options<boolean> =>
  Options.boolean(name).pipe(Options.withDescription(description))
const file = (name: string, description: string): Args.Args<string> =>
  Args.text({ name }).pipe(Args.withDescription(description))

const study = file("study.yaml", "The study, which names the data file and the labels.")
const encoding = (of: string) => optional("encoding", `The encoding of ${of}, such as big5, where it can't be told.`)

const pull = Command.make(
  "pull",
  {
    query: file("query.sql", "One SELECT, with a turn_id for each row."),
    study: optional("study", "A study, for the file to write, its gold columns and its strata."),
    out: optional("out", "The JSON Lines file to write. Default: the study's data."),
    labels: optional("labels", "An earlier data file, whose gold is carried over by turn_id."),
    strata: optional("strata", "The column to count rows by. Default: the study's."),
    encoding: encoding("--labels"),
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
    question: optional("question", "Ask only this question. Default: each one that a turn lacks."),
    errors: optional("errors", "A report.json: write sketches of the errors that it lists."),
    encoding: encoding("the data file"),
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
    out: Options.text("out").pipe(Options.withDescription("The sheet to write: xlsx or csv.")),
    unlabelled: flag("unlabelled", "Only the turns that lack a label."),
    encoding: encoding("the data file"),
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
    sheet: file("sheet", "Any table with turn_id and labels."),
    overwrite: flag("overwrite", "Let the sheet replace labels that differ."),
    encoding: encoding("the sheet"),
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
    out: Options.text("out").pipe(Options.withDescription("The JSON Lines file to write.")),
    host: Options.choice("host", hostIds).pipe(
      Options.withDescription("Only this host's. Default: all."),
      Options.optional,
      Options.map(Option.getOrUndefined),
    ),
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
