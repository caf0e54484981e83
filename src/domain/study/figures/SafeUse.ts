import { clusteredProportion } from "../../base/statistics/clustered.js"
import type { Proportion } from "../../base/statistics/Proportion.js"
import { countOf, known, quantiles } from "../../base/statistics/summaries.js"
import { type Gates, limitOrDefault } from "../record/Setup.js"
import { accuracyOf } from "./byCase.js"
import { safeCutoff } from "./cutoff.js"
import { type GradedAnswer, isRight, isScored, reaches } from "./GradedAnswer.js"
import { type Arm, type GradedStudy, incumbentArm } from "./GradedStudy.js"
import { labelChanges, labelFalls } from "./labels.js"
import { mapPairs, paired, pairsWhere } from "./Pairs.js"
import { costPerThousand } from "./usage.js"

/** The arm is asked first, and the incumbent after it where its confidence is under the cut-off. */
export interface Cascade {
  readonly accuracy: Proportion
  /** Of the arm alone and the incumbent alone, on the same rows. */
  readonly own_accuracy: number
  readonly incumbent_accuracy: number
  /** The labels that the cascade loses, by the label gate's rule. */
  readonly lost_labels: ReadonlyArray<string>
  readonly cost_per_1000_usd: number | null
  readonly median_ms: number | null
  readonly p95_ms: number | null
}

/** How an arm could be used safely, whatever the verdict. */
export interface SafeUse {
  readonly cutoff: number
  /** Rows at or above the cut-off ÷ all rows. */
  readonly coverage: number
  /** Wrong ÷ accepted rows. */
  readonly error: Proportion | null
  /** Null without an incumbent on V0, and for that arm itself. */
  readonly cascade: Cascade | null
}

const cascade = (arm: Arm, incumbent: Arm, cutoff: number, gates: Gates): Cascade | null => {
  const pairs = paired(arm.answers, incumbent.answers)
  const kept = (answer: GradedAnswer): boolean => reaches(answer, cutoff)
  const together = mapPairs(pairs, (answer, fallback) => (kept(answer) ? answer : fallback))
  const accuracy = accuracyOf(together)
  if (accuracy === null) return null
  const falls =
    gates.label_loss === "off" ? [] : labelFalls(labelChanges({ ...pairs, own: together }), gates.label_loss)

  const handedOn = pairsWhere(pairs, (answer) => !kept(answer)).base
  const ownCost = costPerThousand(arm.answers.filter(isScored), arm.price)
  const fallbackCost = handedOn.length === 0 ? 0 : costPerThousand(handedOn, incumbent.price)

  // Without the incumbent's times only the quick turns would be counted.
  const timed = handedOn.length === 0 || handedOn.some(({ ms }) => ms !== null)
  const times = mapPairs(pairs, (answer, fallback) => {
    const after = kept(answer) ? 0 : fallback.ms
    return answer.ms === null || after === null ? null : answer.ms + after
  })
  const latency = quantiles(timed ? known(times, (ms) => ms) : [])

  return {
    accuracy,
    own_accuracy: countOf(pairs.own, isRight) / accuracy.of,
    incumbent_accuracy: countOf(pairs.base, isRight) / accuracy.of,
    lost_labels: falls.filter(({ lost }) => lost).map(({ label }) => label),
    cost_per_1000_usd:
      ownCost === null || fallbackCost === null ? null : ownCost + (fallbackCost * handedOn.length) / accuracy.of,
    median_ms: latency(0.5),
    p95_ms: latency(0.95),
  }
}

/** Null where no cut-off is safe. */
export const safeUseOf = (arm: Arm, study: GradedStudy): SafeUse | null => {
  const { gates } = study.setup
  const scored = arm.answers.filter(isScored)
  const safe = safeCutoff(scored, limitOrDefault(gates, "high_confidence_error"))
  if (safe === null) return null
  const incumbent = incumbentArm(study)
  return {
    cutoff: safe.cutoff,
    coverage: safe.errors.of / scored.length,
    error: clusteredProportion(safe.errors),
    cascade: incumbent === undefined || incumbent === arm ? null : cascade(arm, incumbent, safe.cutoff, gates),
  }
}
