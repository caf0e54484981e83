import { bootstrapDifference, type Cluster } from "../../base/statistics/bootstrap.js"
import type { Interval } from "../../base/statistics/Proportion.js"
import { countOf } from "../../base/statistics/summaries.js"
import type { Setup } from "../record/Setup.js"
import type { ArmName } from "../Variant.js"
import { hasConfidence, isRight, type Mark, reaches } from "./Mark.js"
import type { Pairs } from "./MarkedStudy.js"
import { type Arm, type MarkedStudy, paired } from "./MarkedStudy.js"

/** What became of the base arm's confident errors. `before − corrected − lost_confidence + added = after`. */
export interface ConfidentErrors {
  readonly before: number
  readonly after: number
  readonly corrected: number
  /** Still wrong, but no longer confident. */
  readonly lost_confidence: number
  readonly added: number
}

/** Two arms on the rows that both have scored. */
export interface Comparison {
  readonly arm: ArmName
  readonly base: ArmName
  readonly n: number
  /** Wrong in the base and right in the arm, on the first question. */
  readonly fixed: number
  readonly broken: number
  readonly accuracy_difference: number | null
  readonly interval: Interval | null
  /** Null where either arm gives no confidence. */
  readonly confident_errors: ConfidentErrors | null
}

/** Turns of one case are not independent, so cases are what is resampled. */
const overCases = (pairs: Pairs, add: (total: Cluster, mark: Mark, base: Mark) => void): Interval | null => {
  const cases = new Map<string, Cluster>()
  for (const [mark, base] of pairs) {
    const total = cases.get(mark.row.case_id) ?? { count: 0, of: 0, baseCount: 0, baseOf: 0 }
    add(total, mark, base)
    cases.set(mark.row.case_id, total)
  }
  return bootstrapDifference([...cases.values()])
}

export const accuracyDifference = (pairs: Pairs): number | null =>
  pairs.length === 0
    ? null
    : (countOf(pairs, ([mark]) => isRight(mark)) - countOf(pairs, ([, base]) => isRight(base))) / pairs.length

export const accuracyInterval = (pairs: Pairs): Interval | null =>
  overCases(pairs, (total, mark, base) => {
    // With one denominator, only the net gain matters.
    total.count += Number(isRight(mark)) - Number(isRight(base))
    total.of += 1
    total.baseOf += 1
  })

/** The interval of the difference in high-confidence error, with the gate's denominator. */
export const confidentErrorInterval = (pairs: Pairs, { confidence, gates }: Setup): Interval | null => {
  const counts = (mark: Mark): number => Number(mark.wrong && reaches(mark, confidence.high))
  const weighs = (mark: Mark): number => Number(gates.denominator === "all" || reaches(mark, confidence.high))
  return overCases(pairs, (total, mark, base) => {
    total.count += counts(mark)
    total.of += weighs(mark)
    total.baseCount += counts(base)
    total.baseOf += weighs(base)
  })
}

const confidentErrors = (pairs: Pairs, { confidence }: Setup): ConfidentErrors | null => {
  if (!pairs.some(([mark]) => hasConfidence(mark)) || !pairs.some(([, base]) => hasConfidence(base))) return null
  const isOne = (mark: Mark): boolean => mark.wrong && reaches(mark, confidence.high)
  const before = pairs.filter(([, base]) => isOne(base))
  return {
    before: before.length,
    after: countOf(pairs, ([mark]) => isOne(mark)),
    corrected: countOf(before, ([mark]) => !mark.wrong),
    lost_confidence: countOf(before, ([mark]) => mark.wrong && !isOne(mark)),
    added: countOf(pairs, ([mark, base]) => isOne(mark) && !isOne(base)),
  }
}

const compare = (arm: Arm, base: Arm, setup: Setup): Comparison => {
  const pairs = paired(arm.marks, base.marks)
  const fixed = countOf(pairs, ([mark, other]) => isRight(mark) && !isRight(other))
  const broken = countOf(pairs, ([mark, other]) => !isRight(mark) && isRight(other))
  return {
    arm: arm.name,
    base: base.name,
    n: pairs.length,
    fixed,
    broken,
    accuracy_difference: accuracyDifference(pairs),
    interval: accuracyInterval(pairs),
    confident_errors: confidentErrors(pairs, setup),
  }
}

/** Does the previous turn help this classifier? And does the candidate match production, or match it like for like? */
const isBaseOf = (arm: Arm, base: Arm): boolean =>
  arm.role === base.role
    ? base.variant === "V0" && arm.variant !== "V0"
    : base.role === "incumbent" && (base.variant === "V0" || base.variant === arm.variant)

export const comparisons = ({ arms, setup }: MarkedStudy): ReadonlyArray<Comparison> =>
  arms.flatMap((base) => arms.filter((arm) => isBaseOf(arm, base)).map((arm) => compare(arm, base, setup)))
