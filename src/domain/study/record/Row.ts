import * as Schema from "effect/Schema"
import { Dictionary } from "../../base/schema/Dictionary.js"
import { Answer } from "../../classifier/Answer.js"
import { Label } from "../../classifier/Question.js"

/** One check in place of a union and a filter, which take several times as long on the millions in a large report. */
const Amount = Schema.declare(
  (input): input is number | null =>
    input === null || (typeof input === "number" && input >= 0 && input <= Number.MAX_SAFE_INTEGER),
  { message: () => "expected a number from 0, or null" },
)

export const Answered = Schema.Struct({
  status: Schema.Literal("answered"),
  /** By question. A backend may answer only some, but always the first. */
  answers: Dictionary(Answer),
  /** The model that the reply named. */
  model: Schema.NullOr(Schema.String),
  /** Of the real call, also when the answer came from the cache. Null where no call was made. */
  ms: Amount,
  input_tokens: Amount,
  output_tokens: Amount,
})
export type Answered = typeof Answered.Type

/**
 * `failed` was asked in vain and `waiting` was not asked yet: either blocks the verdict. `refused` is scored as wrong,
 * under `on_refusal: count-wrong`. The reason is in our words, since a server's can echo the state.
 */
const Unanswered = Schema.Struct({
  status: Schema.Literal("failed", "waiting", "refused"),
  reason: Schema.optional(Schema.String),
})

export const Outcome = Schema.Union(Answered, Unanswered)
export type Outcome = typeof Outcome.Type

export const notAsked: Outcome = { status: "waiting" }

/** A turn as the report keeps it: its gold and every answer, and none of its text. */
export const Row = Schema.Struct({
  turn_id: Schema.String,
  case_id: Schema.String,
  /** The anchor's rows run on `candidate/V0` once, and count towards no arm. */
  source: Schema.Literal("data", "anchor"),
  has_previous_turn: Schema.Boolean,
  stratum: Schema.NullOr(Schema.String),
  /** By question. Without the first question's gold the row is not scored. */
  gold: Dictionary(Label),
  gold_source: Schema.NullOr(Schema.String),
  /** The gold was changed after the arms' answers had been seen. */
  gold_corrected: Schema.optional(Schema.Literal(true)),
  /** A person's outline of the turn, which has passed `sketchProblem`. */
  sketch: Schema.optional(Schema.String),
  /** By arm, one outcome for each repeat. One that is missing counts as waiting. */
  arms: Dictionary(Schema.Array(Outcome)),
})
export type Row = typeof Row.Type
