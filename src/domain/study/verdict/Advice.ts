import { difference } from "../../base/statistics/Proportion.js"
import type { ArmFigures } from "../figures/ArmFigures.js"
import { type Gates, limitOrDefault } from "../record/Setup.js"
import type { ArmName } from "../Variant.js"
import type { Conclusion } from "./Conclusion.js"

/** What a team should do about a verdict. */
export interface Advice {
  /** `switch` is for a settled pass, `confirm` for one that is not settled, and `hold-back` for a fail. */
  readonly step: "unblock" | "get-data" | "switch" | "confirm" | "hold-back"
  /** How far the candidate can be used meanwhile. Null where that is not the question, or it gives no confidence. */
  readonly meanwhile: "cascade" | "cascade-is-worse" | "above-cutoff" | "accepts-all" | "no-safe-cutoff" | null
  /** The candidate's other variants that would pass. */
  readonly passing_arms: ReadonlyArray<ArmName>
}

const meanwhile = ({ advice: safe, ece }: ArmFigures, gates: Gates): Advice["meanwhile"] => {
  if (ece === null) return null
  if (safe === null) return "no-safe-cutoff"
  // A cascade that hands nothing on would be the full switch that the verdict withholds.
  if (safe.coverage === 1) return "accepts-all"
  if (safe.cascade === null) return "above-cutoff"
  const { accuracy, incumbent_accuracy, own_accuracy, lost_labels } = safe.cascade
  const isAccurate = difference(incumbent_accuracy, accuracy.value) <= limitOrDefault(gates, "accuracy_margin")
  if (!isAccurate || lost_labels.length > 0) return "cascade-is-worse"
  return own_accuracy > accuracy.value ? "above-cutoff" : "cascade"
}

/** Decides all of the advice, from the verdict. The report only words it, so no two sentences can disagree. */
export const advise = (
  { verdict, settled, passing_arms }: Conclusion,
  gated: ArmFigures | undefined,
  gates: Gates,
): Advice => {
  if (verdict === "blocked" || gated === undefined) return { step: "unblock", meanwhile: null, passing_arms }
  if (verdict === "insufficient-data") return { step: "get-data", meanwhile: null, passing_arms }
  if (verdict === "pass" && settled) return { step: "switch", meanwhile: null, passing_arms }
  return { step: verdict === "pass" ? "confirm" : "hold-back", meanwhile: meanwhile(gated, gates), passing_arms }
}
