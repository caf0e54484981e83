/** Works out each gate's figure. A new gate is a function here, a key in `Gates` and its words. */

import { type ClusterSums, clusteredProportion, shareInterval } from "../../base/statistics/clustered.js"
import { difference } from "../../base/statistics/Proportion.js"
import { accuracyOf } from "../figures/byCase.js"
import { accuracyDifference, accuracyInterval, confidentErrorInterval } from "../figures/Comparison.js"
import { gatedError, shareSums } from "../figures/Figures.js"
import type { GradedAnswer } from "../figures/GradedAnswer.js"
import { type Arm, findArm, type GradedStudy, incumbentArm } from "../figures/GradedStudy.js"
import { labelChanges, labelFalls, minLabelRows } from "../figures/labels.js"
import { type Pairs, paired } from "../figures/Pairs.js"
import { type ArmName, seesPreviousDecision } from "../Variant.js"
import { type Gate, growthToClear, judge, leastGrowth } from "./Gate.js"

const shareGate = (gate: Pick<Gate, "name" | "arm" | "bound" | "limit">, sums: ClusterSums): Gate => {
  const own = clusteredProportion(sums)
  return judge({ ...gate, value: own?.value ?? null, own, base: null }, shareInterval(sums))
}

export const accuracyGate = (arm: ArmName, pairs: Pairs, margin: number): Gate =>
  judge(
    {
      name: "accuracy_margin",
      arm,
      bound: "at-least",
      limit: difference(0, margin),
      value: accuracyDifference(pairs),
      own: accuracyOf(pairs.own),
      base: accuracyOf(pairs.base),
    },
    accuracyInterval(pairs),
  )

/** Is missed only where a label is lost. A fall past the limit that may be chance leaves it holding, and open. */
export const labelGate = (arm: ArmName, pairs: Pairs, loss: number): Gate => {
  const limit = { bound: "at-least", limit: difference(0, loss) } as const
  const changes = labelChanges(pairs)
  const falls = labelFalls(changes, loss)
  const lost = falls.filter((fall) => fall.lost)
  const worst = lost[0] ?? changes.find(({ own }) => own.of >= minLabelRows)
  const growths = (lost.length > 0 ? lost : falls).map((fall) => {
    const interval = accuracyInterval(fall.pairs)
    const growth = interval && growthToClear(interval, limit)
    return growth && Math.max(growth, Math.ceil(fall.growthToShow * 1000) / 1000)
  })
  return {
    name: "label_loss",
    arm,
    ...limit,
    value: worst?.difference ?? null,
    own: worst?.own ?? null,
    base: worst?.base ?? null,
    interval: (worst && accuracyInterval(worst.pairs)?.(1)) ?? null,
    holds: pairs.own.length === 0 ? null : lost.length === 0,
    growth_to_settle: falls.length === 0 ? 1 : leastGrowth(growths),
    ...(worst && { label: worst.label }),
    fallen: falls.map(({ label, own, base, lost }) => ({ label, own, base, lost })),
  }
}

const focusGate = (arm: Arm, study: GradedStudy): Gate => {
  const { setup } = study
  const focus = setup.strata?.focus ?? null
  const inFocus = (answers: ReadonlyArray<GradedAnswer>): ReadonlyArray<GradedAnswer> =>
    answers.filter(({ row }) => focus === null || row.stratum === focus)
  const [answers, baseAnswers] = [inFocus(arm.answers), inFocus(findArm(study, "candidate/V0")?.answers ?? [])]
  const own = clusteredProportion(gatedError(shareSums(answers, setup), setup))
  const base = clusteredProportion(gatedError(shareSums(baseAnswers, setup), setup))
  const value = own && base && difference(own.value, base.value)
  return judge(
    { name: "focus", arm: arm.name, bound: "below", limit: 0, value, own, base },
    confidentErrorInterval(paired(answers, baseAnswers), setup),
  )
}

/** The gates that are on, with `arm` as the one on trial. */
export const gatesOf = (study: GradedStudy, arm: Arm): ReadonlyArray<Gate> => {
  const { setup } = study
  const {
    high_confidence_error: error,
    low_confidence_recall: recall,
    accuracy_margin,
    label_loss,
    focus,
  } = setup.gates
  const sums = shareSums(arm.answers, setup)
  const pairs = paired(arm.answers, incumbentArm(study)?.answers ?? [])
  return [
    error !== "off" &&
      shareGate(
        { name: "high_confidence_error", arm: arm.name, bound: "at-most", limit: error },
        gatedError(sums, setup),
      ),
    recall !== "off" &&
      shareGate(
        { name: "low_confidence_recall", arm: arm.name, bound: "at-least", limit: recall },
        sums.low_confidence_recall,
      ),
    accuracy_margin !== "off" && accuracyGate(arm.name, pairs, accuracy_margin),
    label_loss !== "off" && labelGate(arm.name, pairs, label_loss),
    focus !== "off" && seesPreviousDecision(arm.variant) && focusGate(arm, study),
  ].filter((gate) => gate !== false)
}
