import * as Schema from "effect/Schema"
import { Share } from "../../base/schema/Share.js"
import { languages } from "../../base/text/Language.js"
import { Label } from "../../classifier/Question.js"
import { Role, Variant } from "../Variant.js"

/** A YAML 1.1 tool that saves a study file again writes `off` as `false`. */
const Off = Schema.transform(Schema.Literal("off", false), Schema.Literal("off"), {
  decode: () => "off" as const,
  encode: (off) => off,
})

/** A gate's limit, or `off` for a gate that the verdict leaves out. */
export const Limit = Schema.Union(Share, Off)
export type Limit = typeof Limit.Type

/** The condition on V2 has no limit to set. */
export const Switch = Schema.Union(Schema.Literal("on"), Off)

/** The two defaults are for reports that were written before those keys existed. */
export const Gates = Schema.Struct({
  high_confidence_error: Limit,
  low_confidence_recall: Limit,
  accuracy_margin: Limit,
  label_loss: Schema.optionalWith(Limit, { default: () => "off" }),
  focus: Schema.optionalWith(Switch, { default: () => "on" }),
  denominator: Schema.Literal("confident", "all"),
  wrong: Schema.Literal("intent", "any"),
})
export type Gates = typeof Gates.Type

const defaultLimits = {
  high_confidence_error: 0.03,
  low_confidence_recall: 0.6,
  accuracy_margin: 0.03,
  label_loss: 0.2,
}

export const defaultGates: Gates = { ...defaultLimits, focus: "on", denominator: "confident", wrong: "intent" }

/** A gate's limit, or its default where it is off. The safe cut-off and `study compare` need one either way. */
export const limitOrDefault = (gates: Gates, name: keyof typeof defaultLimits): number =>
  gates[name] === "off" ? defaultLimits[name] : gates[name]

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
  /** Set where the answers are cross-validated on the study's own rows: the number of folds. */
  folds: Schema.optional(Schema.Int),
})
export type ArmSetup = typeof ArmSetup.Type

/** When a run was made, on what, and how much of it was answered earlier. */
export const Provenance = Schema.Struct({
  /** The day of the run in UTC, as `2026-09-27`. */
  date: Schema.String,
  /** Changes when the data's rows or their gold do. */
  data_digest: Schema.String,
  /** Changes when the study would ask the candidate differently. `study export` holds a study against it. */
  study_digest: Schema.String,
  /** The answers that came from the cache, by the day of their call. Null where the cache doesn't record it. */
  cached: Schema.Array(Schema.Struct({ date: Schema.NullOr(Schema.String), answers: Schema.NonNegativeInt })),
})
export type Provenance = typeof Provenance.Type

/** All that the figures need beside the rows. */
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
  /** Missing from reports that were written before it was recorded. */
  run: Schema.optional(Provenance),
})
export type Setup = typeof Setup.Type
