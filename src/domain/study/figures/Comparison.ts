import { differenceInterval, type GrowingInterval, type PairedCluster } from "../../base/statistics/clustered.js"
import type { Interval } from "../../base/statistics/Proportion.js"
import { signFlipChance } from "../../base/statistics/signFlip.js"
import { countOf, sum } from "../../base/statistics/summaries.js"
import type { Setup } from "../record/Setup.js"
import { type ArmName, seesPreviousDecision } from "../Variant.js"
import { pairsByCase } from "./byCase.js"
import { hasConfidence, isRight, type Mark, reaches } from "./GradedAnswer.js"
import type { Pairs } from "./GradedStudy.js"
import { type Arm, type MarkedStudy, paired } from "./GradedStudy.js"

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
  /** Whether the arm is more accurate than the base by more than chance, by an exact test over cases. */
  readonly finding: "better" | "worse" | "unclear"
  /** Null where either arm gives no confidence. */
  readonly confident_errors: ConfidentErrors | null
}

export const accuracyDifference = (pairs: Pairs): number | null =>
  pairs.length === 0
    ? null
    : (countOf(pairs, ([mark]) => isRight(mark)) - countOf(pairs, ([, base]) => isRight(base))) / pairs.length

/** For each case, its rows that the arm fixes as `count`, and those that it breaks as `baseCount`. */
const changesByCase = (pairs: Pairs): ReadonlyArray<PairedCluster> =>
  pairsByCase(pairs, (total, mark, base) => {
    total.count += Number(isRight(mark) && !isRight(base))
    total.baseCount += Number(isRight(base) && !isRight(mark))
    total.of += 1
    total.baseOf += 1
  })

/** For each case, the rows that the arm breaks less those that it fixes. */
export const lossesByCase = (pairs: Pairs): ReadonlyArray<number> =>
  changesByCase(pairs).map(({ count, baseCount }) => baseCount - count)

const findingOf = (pairs: Pairs): Comparison["finding"] => {
  const losses = lossesByCase(pairs)
  const sign = Math.sign(sum(losses))
  if (sign === 0 || signFlipChance(losses.map((loss) => loss * sign)) > 0.025) return "unclear"
  return sign > 0 ? "worse" : "better"
}

export const accuracyInterval = (pairs: Pairs): GrowingInterval | null => differenceInterval(changesByCase(pairs))

/** The interval of the difference in high-confidence error, with the gate's denominator. */
export const confidentErrorInterval = (pairs: Pairs, { confidence, gates }: Setup): GrowingInterval | null => {
  const counts = (mark: Mark): number => Number(mark.wrong && reaches(mark, confidence.high))
  const weighs = (mark: Mark): number => Number(gates.denominator === "all" || reaches(mark, confidence.high))
  return differenceInterval(
    pairsByCase(pairs, (total, mark, base) => {
      total.count += counts(mark)
      total.of += weighs(mark)
      total.baseCount += counts(base)
      total.baseOf += weighs(base)
    }),
  )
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
    interval: accuracyInterval(pairs)?.(1) ?? null,
    finding: findingOf(pairs),
    confident_errors: confidentErrors(pairs, setup),
  }
}

/** Does showing the previous turn help, and does its decision? Does the candidate match production, or like for like? */
const isBaseOf = (arm: Arm, base: Arm): boolean =>
  arm.role === base.role
    ? (base.variant === "V0" && arm.variant !== "V0") || (base.variant === "V1" && seesPreviousDecision(arm.variant))
    : base.role === "incumbent" && (base.variant === "V0" || base.variant === arm.variant)

export const comparisons = ({ arms, setup }: MarkedStudy): ReadonlyArray<Comparison> =>
  arms.flatMap((base) => arms.filter((arm) => isBaseOf(arm, base)).map((arm) => compare(arm, base, setup)))
