import * as Schema from "effect/Schema"
import { Share } from "../../base/schema/Share.js"
import { languages } from "../../base/text/Language.js"
import { Label } from "../../classifier/Question.js"
import { Role, Variant } from "../Variant.js"

export const Gates = Schema.Struct({
  high_confidence_error: Share,
  low_confidence_recall: Share,
  accuracy_margin: Share,
  denominator: Schema.Literal("confident", "all"),
  wrong: Schema.Literal("intent", "any"),
})
export type Gates = typeof Gates.Type

export const defaultGates: Gates = {
  high_confidence_error: 0.03,
  low_confidence_recall: 0.6,
  accuracy_margin: 0.03,
  denominator: "confident",
  wrong: "intent",
}

export const Confidence = Schema.Struct({ high: Share, low: Share })
export type Confidence = typeof Confidence.Type

export const defaultConfidence: Confidence = { high: 0.9, low: 0.5 }

/** US dollars for a million tokens. */
export const Price = Schema.Struct({ input: Schema.NonNegative, output: Schema.NonNegative })
export type Price = typeof Price.Type

export const ArmSetup = Schema.Struct({
  role: Role,
  variant: Variant,
  backend: Schema.String,
  /** The model that was asked for, or the column or strategy that stands in its place. */
  model: Schema.NullOr(Schema.String),
  /** An answer from any other model blocks the verdict. Null where none is pinned. */
  pinned_model: Schema.NullOr(Schema.String),
  repeats: Schema.Int.pipe(Schema.between(1, 1000)),
  /** Null where it is not known. */
  price: Schema.NullOr(Price),
})
export type ArmSetup = typeof ArmSetup.Type

/** All that the figures need beside the rows. It holds no time of day, so the same answers give the same report. */
export const Setup = Schema.Struct({
  /** The study's name, for the report's heading. */
  title: Schema.String,
  language: Schema.Literal(...languages),
  /** The client that made the calls, with its version. */
  client: Schema.String,
  /** The first is the one that is gated. */
  questions: Schema.NonEmptyArray(Schema.Struct({ name: Schema.String, labels: Schema.Array(Label) })),
  /** In the study file's order, the candidate's first. */
  arms: Schema.Array(ArmSetup),
  confidence: Confidence,
  gates: Gates,
  strata: Schema.NullOr(Schema.Struct({ column: Schema.String, focus: Schema.NullOr(Schema.String) })),
  watch: Schema.Array(Schema.Struct({ gold: Label, predicted: Label })),
  /** The anchor's stated accuracy. */
  anchor: Schema.NullOr(Schema.Struct({ accuracy: Schema.NullOr(Share) })),
  /** What the run noticed and the rows don't show, in the report's language. */
  warnings: Schema.Array(Schema.String),
  /** Why the run ended early, if it did. */
  stopped: Schema.NullOr(Schema.String),
})
export type Setup = typeof Setup.Type
