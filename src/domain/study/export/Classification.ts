import type { Dictionary } from "../../base/schema/Dictionary.js"
import type { Answer } from "../../classifier/Answer.js"
import type { Label } from "../../classifier/Question.js"
import type { Turn } from "../../tables/Turn.js"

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
