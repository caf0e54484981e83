import * as Arr from "effect/Array"
import type { ArmSetup, Setup } from "../record/Setup.js"
import { type ArmName, gatedVariant } from "../Variant.js"
import type { GradedAnswer, RowFacts } from "./GradedAnswer.js"

export interface Arm extends ArmSetup {
  readonly name: ArmName
  /** The first repeat, which the figures are of. Every arm has the same rows in the same order, case by case. */
  readonly answers: ReadonlyArray<GradedAnswer>
  readonly byRepeat: ReadonlyArray<ReadonlyArray<GradedAnswer>>
}

/** A study's answers, turned from rows into arms. */
export interface GradedStudy {
  readonly setup: Setup
  readonly rows: ReadonlyArray<RowFacts>
  readonly arms: ReadonlyArray<Arm>
  readonly anchor: ReadonlyArray<GradedAnswer>
  /** The questions that some row of the data has gold for. */
  readonly withGold: ReadonlySet<string>
}

/** The study as if `repeat` had come first. An arm with fewer repeats keeps its first. */
export const atRepeat = (study: GradedStudy, repeat: number): GradedStudy => ({
  ...study,
  arms: study.arms.map((arm) => ({ ...arm, answers: arm.byRepeat[repeat] ?? arm.answers })),
})

/** Of every repeat. */
export const allAnswers = ({ byRepeat }: Arm): ReadonlyArray<GradedAnswer> => Arr.flatten(byRepeat)

export const findArm = (study: GradedStudy, name: ArmName): Arm | undefined =>
  study.arms.find((arm) => arm.name === name)

/** What runs today, which the gates compare with. */
export const incumbentArm = (study: GradedStudy): Arm | undefined => findArm(study, "incumbent/V0")

/** The rows with gold whose logged answer can't be used. */
export const unusableIn = ({ answers }: Arm): ReadonlyArray<GradedAnswer> =>
  answers.filter(({ grade, row }) => grade.status === "unusable" && row.gold !== null)

export const gatedArm = (study: GradedStudy): Arm | undefined => {
  const candidates = study.arms.filter(({ role }) => role === "candidate")
  const variant = gatedVariant(candidates.map((arm) => arm.variant))
  return candidates.find((arm) => arm.variant === variant)
}
