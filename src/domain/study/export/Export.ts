import * as Schema from "effect/Schema"
import { Dictionary } from "../../base/schema/Dictionary.js"
import { Share } from "../../base/schema/Share.js"
import type { Answer } from "../../classifier/Answer.js"
import { Label, Question, Questions } from "../../classifier/Question.js"
import type { Turn } from "../../tables/Turn.js"
import { BackendSpec, Limits } from "../file/BackendSpec.js"
import type { LocalModel } from "../local/LocalModel.js"
import { Variant } from "../Variant.js"

const Labels = Dictionary(Label)

/** What the study found of the classifier. */
export const Findings = Schema.Struct({
  title: Schema.String,
  verdict: Schema.Literal("pass", "fail", "insufficient-data", "blocked"),
  settled: Schema.Boolean,
  /** The day of the run, in UTC. */
  date: Schema.String,
  data_digest: Schema.String,
  /** The rows that were scored, and the share of them that the first question got right. */
  rows: Schema.NonNegativeInt,
  accuracy: Schema.NullOr(Share),
  /** The safe cut-off: answers at or above this confidence are accepted. Null where none was shown safe. */
  cutoff: Schema.NullOr(Share),
})
export type Findings = typeof Findings.Type

/** A study's gated arm, with all that it takes to ask it again. It holds no key, and no row's text. */
export const ExportedArm = Schema.Struct({
  study: Findings,
  variant: Variant,
  state: Schema.Array(Schema.String),
  /** Our name of a column, to the one that it has in the study's data. */
  columns: Dictionary(Schema.String),
  questions: Questions,
  gated: Schema.Struct({ name: Schema.String, question: Question }),
  invariants: Schema.Array(Schema.Struct({ when: Labels, unless: Schema.optional(Labels), set: Labels })),
  continuation: Schema.Struct({ instructions: Schema.String, threshold: Share }),
  /** Without the paths of its files: `prompt` and the weights stand for those. */
  backend: BackendSpec,
  limits: Limits,
  prompt: Schema.optional(Schema.String),
})
export type ExportedArm = typeof ExportedArm.Type

/** What `study export` writes. */
export interface Export extends ExportedArm {
  /** What a `local` backend has learnt. */
  readonly weights?: LocalModel | undefined
}

/** An exported classifier's answer. `label` and `confidence` are those of the study's first question. */
export interface Classification {
  readonly label: Label
  /** Null where the backend gives none. */
  readonly confidence: number | null
  /** False under the safe cut-off, and always where the study showed none to be safe. */
  readonly accepted: boolean
  /** Every question's answer, after carrying and the invariants. */
  readonly answers: Dictionary<Answer>
}

/** The study's `state` columns, such as `user_message`. A variant that doesn't show the two below ignores them. */
export interface ClassifierInput {
  readonly [column: string]: unknown
  /** Left out or null on a conversation's first turn. */
  readonly previous_turn?: Turn | null | undefined
  /** What `classify` returned for the turn before. Bare labels by question do too, but carry no confidence. */
  readonly previous_decision?: Classification | Dictionary<Label | null> | null | undefined
}
