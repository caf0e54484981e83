import { difference, type Interval, type Proportion } from "../../base/statistics/Proportion.js"
import { accuracyDifference, accuracyInterval, confidentErrorInterval } from "../figures/Comparison.js"
import { accuracyOf, gatedError, sharesOf } from "../figures/Figures.js"
import type { Mark } from "../figures/Mark.js"
import { type Arm, findArm, gatedArm, type MarkedStudy, paired } from "../figures/MarkedStudy.js"
import { limitOrDefault } from "../record/Setup.js"
import type { ArmName } from "../Variant.js"

export type Bound = "at-most" | "at-least" | "below"

/** A condition of passing. `focus` is the one on V2 against V0; the others are the three gates. */
export interface Gate {
  readonly name: "high_confidence_error" | "low_confidence_recall" | "accuracy_margin" | "focus"
  readonly arm: ArmName
  /** `own`'s share or, where the gate compares two arms, `own`'s less `base`'s. */
  readonly value: number | null
  readonly bound: Bound
  readonly limit: number
  readonly interval: Interval | null
  /** Null where there is no figure. */
  readonly holds: boolean | null
  readonly own: Proportion | null
  readonly base: Proportion | null
}

/** A figure exactly on its limit is within it, unless it has to be below. */
export const within = (value: number, { bound, limit }: Pick<Gate, "bound" | "limit">): boolean => {
  const over = difference(value, limit)
  return { "at-most": over <= 0, "at-least": over >= 0, below: over < 0 }[bound]
}

const judged = (gate: Omit<Gate, "holds">): Gate => ({
  ...gate,
  holds: gate.value === null ? null : within(gate.value, gate),
})

const shareGate = (name: Gate["name"], arm: Arm, own: Proportion | null, bound: Bound, limit: number): Gate =>
  judged({
    name,
    arm: arm.name,
    value: own?.value ?? null,
    bound,
    limit,
    interval: own && { low: own.low, high: own.high },
    own,
    base: null,
  })

/** Resampling is the slow part, and only the first repeat's intervals are shown. */
interface Detail {
  readonly resample: boolean
}

const accuracyGate = (arm: Arm, study: MarkedStudy, { resample }: Detail): Gate => {
  const incumbent = findArm(study, "incumbent/V0")
  const pairs = paired(arm.marks, incumbent?.marks ?? [])
  return judged({
    name: "accuracy_margin",
    arm: arm.name,
    value: accuracyDifference(pairs),
    bound: "at-least",
    limit: difference(0, limitOrDefault(study.setup.gates, "accuracy_margin")),
    interval: resample ? accuracyInterval(pairs) : null,
    own: accuracyOf(arm.marks),
    base: accuracyOf(incumbent?.marks ?? []),
  })
}

const focusGate = (arm: Arm, study: MarkedStudy, { resample }: Detail): Gate => {
  const { setup } = study
  const focus = setup.strata?.focus ?? null
  const inFocus = (marks: ReadonlyArray<Mark>): ReadonlyArray<Mark> =>
    marks.filter(({ row }) => focus === null || row.stratum === focus)
  const marks = inFocus(arm.marks)
  const baseMarks = inFocus(findArm(study, "candidate/V0")?.marks ?? [])
  const own = gatedError(sharesOf(marks, setup), setup)
  const base = gatedError(sharesOf(baseMarks, setup), setup)
  return judged({
    name: "focus",
    arm: arm.name,
    value: own && base && difference(own.value, base.value),
    bound: "below",
    limit: 0,
    interval: resample && own && base ? confidentErrorInterval(paired(marks, baseMarks), setup) : null,
    own,
    base,
  })
}

/** None where every variant of the candidate is shown gold. */
export const gatesOf = (study: MarkedStudy, detail: Detail): ReadonlyArray<Gate> => {
  const arm = gatedArm(study)
  if (arm === undefined) return []
  const { setup } = study
  const shares = sharesOf(arm.marks, setup)
  const v2 = findArm(study, "candidate/V2-chained") ?? findArm(study, "candidate/V2-told")
  return [
    shareGate(
      "high_confidence_error",
      arm,
      gatedError(shares, setup),
      "at-most",
      limitOrDefault(setup.gates, "high_confidence_error"),
    ),
    shareGate(
      "low_confidence_recall",
      arm,
      shares.low_confidence_recall,
      "at-least",
      limitOrDefault(setup.gates, "low_confidence_recall"),
    ),
    accuracyGate(arm, study, detail),
    ...(v2 ? [focusGate(v2, study, detail)] : []),
  ].filter(({ name }) => setup.gates[name] !== "off")
}
