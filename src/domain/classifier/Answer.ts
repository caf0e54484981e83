import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import type { Dictionary } from "../base/schema/Dictionary.js"
import { Label } from "./Question.js"

/** Checked in place: most of a report is these, and no figure reads them. */
const Probabilities = Schema.declare(
  (input): input is Dictionary<number> => Predicate.isRecord(input) && Object.values(input).every(Predicate.isNumber),
)

/** One check in place of a union and a filter, which take several times as long on the millions in a large report. */
const Confidence = Schema.declare(
  (input): input is number | null => input === null || (typeof input === "number" && input >= 0 && input <= 1),
  { message: () => "expected a number from 0 to 1, or null" },
)

/** One question's answer. `label` and `confidence` are final: after carrying and the invariants. */
export const Answer = Schema.Struct({
  label: Label,
  /** Null where the backend gives none. */
  confidence: Confidence,
  /** A noul's probability of yes, or a score's expected level. */
  value: Schema.optional(Schema.Finite),
  /** In a report, a label that is left out had probability 0. */
  probabilities: Schema.optional(Probabilities),
  /** What the backend itself said, where a rule replaced it. */
  replaced: Schema.optional(
    Schema.Struct({ by: Schema.Literal("carrying", "invariant"), label: Label, confidence: Confidence }),
  ),
})
export type Answer = typeof Answer.Type
