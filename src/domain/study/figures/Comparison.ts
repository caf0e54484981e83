import { differenceInterval, type GrowingInterval, type PairedCluster } from "../../base/statistics/clustered.js"
import type { Interval } from "../../base/statistics/Proportion.js"
import { signFlipChance } from "../../base/statistics/signFlip.js"
import { countOf, sum } from "../../base/statistics/summaries.js"
import type { Setup } from "../record/Setup.js"
import { type ArmName, seesPreviousDecision } from "../Variant.js"
import { pairsByCase } from "./byCase.js"
import { type GradedAnswer, hasConfidence, isRight, isWrong, reaches } from "./GradedAnswer.js"
import type { Arm, GradedStudy } from "./GradedStudy.js"
import { countPairs, type Pairs, paired } from "./Pairs.js"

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

export const isFixed = (answer: GradedAnswer, base: GradedAnswer): boolean => isRight(answer) && !isRight(base)

export const isBroken = (answer: GradedAnswer, base: GradedAnswer): boolean => isFixed(base, answer)

export const accuracyDifference = ({ own, base }: Pairs): number | null =>
  own.length === 0 ? null : (countOf(own, isRight) - countOf(base, isRight)) / own.length

/** For each case, its rows that the arm fixes as `count`, and those that it breaks as `baseCount`. */
export const changesByCase = (pairs: Pairs): ReadonlyArray<PairedCluster> =>
  pairsByCase(pairs, (total, answer, base) => {
    total.count += Number(isFixed(answer, base))
    total.baseCount += Number(isBroken(answer, base))
    total.of += 1
    total.baseOf += 1
  })

/** For each case, the rows that the arm breaks less those that it fixes. */
export const lossesIn = (changes: ReadonlyArray<PairedCluster>): ReadonlyArray<number> =>
  changes.map(({ count, baseCount }) => baseCount - count)

const findingOf = (losses: ReadonlyArray<number>): Comparison["finding"] => {
  const sign = Math.sign(sum(losses))
  if (sign === 0 || signFlipChance(losses.map((loss) => loss * sign)) > 0.025) return "unclear"
  return sign > 0 ? "worse" : "better"
}

export const accuracyInterval = (pairs: Pairs): GrowingInterval | null => differenceInterval(changesByCase(pairs))

/** The interval of the difference in high-confidence error, with the gate's denominator. */
export const confidentErrorInterval = (pairs: Pairs, { confidence, gates }: Setup): GrowingInterval | null => {
  const counts = (answer: GradedAnswer): number => Number(isWrong(answer) && reaches(answer, confidence.high))
  const weighs = (answer: GradedAnswer): number =>
    Number(gates.denominator === "all" || reaches(answer, confidence.high))
  return differenceInterval(
    pairsByCase(pairs, (total, answer, base) => {
      total.count += counts(answer)
      total.of += weighs(answer)
      total.baseCount += counts(base)
      total.baseOf += weighs(base)
    }),
  )
}

const confidentErrors = (pairs: Pairs, { confidence }: Setup): ConfidentErrors | null => {
  if (!pairs.own.some(hasConfidence) || !pairs.base.some(hasConfidence)) return null
  const isOne = (answer: GradedAnswer): boolean => isWrong(answer) && reaches(answer, confidence.high)
  return {
    before: countOf(pairs.base, isOne),
    after: countOf(pairs.own, isOne),
    corrected: countPairs(pairs, (answer, base) => isOne(base) && !isWrong(answer)),
    lost_confidence: countPairs(pairs, (answer, base) => isOne(base) && isWrong(answer) && !isOne(answer)),
    added: countPairs(pairs, (answer, base) => isOne(answer) && !isOne(base)),
  }
}

const compare = (arm: Arm, base: Arm, setup: Setup): Comparison => {
  const pairs = paired(arm.answers, base.answers)
  const changes = changesByCase(pairs)
  return {
    arm: arm.name,
    base: base.name,
    n: pairs.own.length,
    fixed: sum(changes.map(({ count }) => count)),
    broken: sum(changes.map(({ baseCount }) => baseCount)),
    accuracy_difference: accuracyDifference(pairs),
    interval: differenceInterval(changes)?.(1) ?? null,
    finding: findingOf(lossesIn(changes)),
    confident_errors: confidentErrors(pairs, setup),
  }
}

/** Does showing the previous turn help, and does its decision? Does the candidate match production, or like for like? */
const isBaseOf = (arm: Arm, base: Arm): boolean =>
  arm.role === base.role
    ? (base.variant === "V0" && arm.variant !== "V0") || (base.variant === "V1" && seesPreviousDecision(arm.variant))
    : base.role === "incumbent" && (base.variant === "V0" || base.variant === arm.variant)

export const comparisons = ({ arms, setup }: GradedStudy): ReadonlyArray<Comparison> =>
  arms.flatMap((base) => arms.filter((arm) => isBaseOf(arm, base)).map((arm) => compare(arm, base, setup)))
