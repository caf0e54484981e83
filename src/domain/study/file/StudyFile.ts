import * as Schema from "effect/Schema"
import { Dictionary } from "../../base/schema/Dictionary.js"
import { Share } from "../../base/schema/Share.js"
import { languages } from "../../base/text/Language.js"
import { Label, Questions } from "../../classifier/Question.js"
import { Gates, Limit, Switch } from "../record/Setup.js"
import { BackendSpec, Limits, Name, optional, Repeats, required, Variants } from "./BackendSpec.js"

const studyFormat = 1

const Labels = Dictionary(Label)

const Invariant = Schema.Struct({
  when: optional(Labels, "The rule applies only where all of these answers were given."),
  unless: optional(Labels, "The rule doesn't apply where all of these answers were given."),
  set: required(Labels, "The answers that the rule forces."),
})

/** A study as its YAML file spells it. `Study` is the same with the defaults filled in. */
export const StudyFile = Schema.Struct({
  format: optional(
    Schema.Int.pipe(
      Schema.filter(
        (format) => format <= studyFormat || "this study is for a newer turnout; upgrade turnout to run it",
      ),
    ),
    "The version of this file's format.",
  ),
  title: optional(Name, "The report's heading. Default: the name of this file or its folder."),
  language: optional(Schema.Literal(...languages), "The report's language. Default en."),
  data: required(Name, "The labelled turns: JSON Lines, JSON, CSV, TSV or xlsx. Paths are relative to this file."),
  columns: optional(Dictionary(Name), "Our name of a column, to the data file's own."),
  encoding: optional(Name, "The data files' encoding, such as big5, where the guess is wrong."),
  labels: optional(Schema.Literal("human", "model"), "Who made the gold. A row's own gold_source wins. Default human."),
  label_file: optional(Name, "Where data label and data merge save, so that the data file is never changed."),
  state: optional(Schema.NonEmptyArray(Name), "The columns that a classifier is shown in V0. Default [user_message]."),
  questions: required(Questions, "In Jev's own shape. The first is gated. Gold is the column of the same name."),
  invariants: optional(Schema.Array(Invariant), "Rules between answers, applied last and in every arm."),
  continuation: optional(
    Schema.Struct({
      instructions: optional(Name, "The wording of the question continues_previous_turn."),
      threshold: optional(Share, "From this probability on, the previous intent is carried. Default 0.9."),
    }),
    "The question that V2-chained and V2-gold add.",
  ),
  strata: optional(
    Schema.Struct({
      column: required(Name, "The column that names a row's stratum."),
      focus: optional(Label, "The stratum in which V2 must make fewer confident errors than V0."),
    }),
    "Groups of rows that get figures of their own.",
  ),
  watch: optional(
    Schema.Array(Schema.Struct({ gold: Label, predicted: Label })),
    "Confusions of the first question to count for each variant and stratum.",
  ),
  anchor: optional(
    Schema.Struct({
      data: required(Name, "The anchor's rows."),
      accuracy: optional(Share, "What the candidate scored on them before."),
    }),
    "A known set that the candidate runs on once, in V0, to show that nothing has drifted.",
  ),
  candidate: required(BackendSpec, "The classifier on trial."),
  incumbent: optional(
    BackendSpec,
    "The classifier that runs today. Without one, set accuracy_margin and label_loss to off.",
  ),
  variants: optional(Variants, "Default: V0, V1, V2-chained and V2-gold where rows have previous turns, else V0."),
  repeats: optional(Repeats, "How often the candidate is asked each row. Default 2."),
  confidence: optional(
    Schema.Struct({
      high: optional(Share, "An answer at or above this is confident. Default 0.9."),
      low: optional(Share, "An answer below this is unsure. Default 0.5."),
    }),
    "The two cut-offs.",
  ),
  gates: optional(
    Schema.Struct({
      high_confidence_error: optional(Limit, "At most this share may be confident and wrong. Default 0.03."),
      low_confidence_recall: optional(Limit, "At least this share of the errors must be unsure. Default 0.6."),
      accuracy_margin: optional(Limit, "How far accuracy may fall below the incumbent's. Default 0.03."),
      label_loss: optional(Limit, "How far one label's recall may fall below the incumbent's. Default 0.2."),
      focus: optional(Switch, "Whether V2, where it runs, must make fewer confident errors than V0. Default on."),
      denominator: optional(
        Gates.fields.denominator,
        "The rows that confident errors are a share of. Default confident.",
      ),
      wrong: optional(Gates.fields.wrong, "Whether the first question or any makes a row wrong. Default intent."),
    }),
    "What the candidate must meet to pass. Any gate may be off.",
  ),
  limits: optional(Limits, "For each backend that is called over the network."),
  on_refusal: optional(
    Schema.Literal("block", "count-wrong"),
    "Whether a row that the service refuses blocks the verdict or is scored as wrong. Default block.",
  ),
  cache: optional(Name, "The folder for answers that are paid for. Default .turnout-cache."),
}).annotations({ title: "turnout study", description: "May this candidate replace the incumbent?" })
export type StudyFile = typeof StudyFile.Type
