import { type Proportion, proportion } from "../../base/statistics/Proportion.js"
import { countOf, known, quantiles } from "../../base/statistics/summaries.js"
import { safeCutoff } from "./cutoff.js"
import { isRight, isScored, type Mark, reaches } from "./Mark.js"
import { type Arm, findArm, type MarkedStudy, paired } from "./MarkedStudy.js"
import { costPerThousand } from "./usage.js"

/** The arm is asked first, and the incumbent after it where its confidence is under the cut-off. */
export interface Cascade {
  readonly accuracy: Proportion
  readonly cost_per_1000_usd: number | null
  readonly median_ms: number | null
  readonly p95_ms: number | null
}

/** How an arm could be used safely, whatever the verdict. */
export interface Advice {
  readonly cutoff: number
  /** Rows at or above the cut-off ÷ all rows. */
  readonly coverage: number
  /** With the gate's denominator. */
  readonly error: Proportion | null
  /** Null without an incumbent on V0, and for that arm itself. */
  readonly cascade: Cascade | null
}

const cascade = (arm: Arm, incumbent: Arm, cutoff: number): Cascade | null => {
  const pairs = paired(arm.marks, incumbent.marks)
  const kept = (mark: Mark): boolean => reaches(mark, cutoff)
  const right = countOf(pairs, ([mark, fallback]) => isRight(kept(mark) ? mark : fallback))
  const accuracy = proportion(right, pairs.length)
  if (accuracy === null) return null

  const handedOn = pairs.filter(([mark]) => !kept(mark)).map(([, fallback]) => fallback)
  const ownCost = costPerThousand(arm.marks.filter(isScored), arm.price)
  const fallbackCost = handedOn.length === 0 ? 0 : costPerThousand(handedOn, incumbent.price)

  // Without the incumbent's times only the quick turns would be counted.
  const timed = handedOn.length === 0 || handedOn.some(({ ms }) => ms !== null)
  const times = known(pairs, ([mark, fallback]) => {
    const after = kept(mark) ? 0 : fallback.ms
    return mark.ms === null || after === null ? null : mark.ms + after
  })
  const latency = quantiles(timed ? times : [])

  return {
    accuracy,
    cost_per_1000_usd:
      ownCost === null || fallbackCost === null ? null : ownCost + (fallbackCost * handedOn.length) / pairs.length,
    median_ms: latency(0.5),
    p95_ms: latency(0.95),
  }
}

/** Null where no cut-off is safe. */
export const adviceFor = (arm: Arm, study: MarkedStudy): Advice | null => {
  const scored = arm.marks.filter(isScored)
  const step = safeCutoff(scored, study.setup.gates)
  if (step === null) return null
  const incumbent = findArm(study, "incumbent/V0")
  return {
    cutoff: step.cutoff,
    coverage: step.accepted / scored.length,
    error: proportion(step.wrong, step.of),
    cascade: incumbent === undefined || incumbent === arm ? null : cascade(arm, incumbent, step.cutoff),
  }
}
