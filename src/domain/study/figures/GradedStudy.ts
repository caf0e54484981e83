import * as Arr from "effect/Array"
import type { ArmSetup, Setup } from "../record/Setup.js"
import { type ArmName, gatedVariant } from "../Variant.js"
import { type Facts, isScored, type Mark } from "./GradedAnswer.js"

export interface Arm extends ArmSetup {
  readonly name: ArmName
  /** The first repeat, which the figures are of. Every arm has the same rows in the same order, case by case. */
  readonly marks: ReadonlyArray<Mark>
  readonly byRepeat: ReadonlyArray<ReadonlyArray<Mark>>
}

/** A study's marks, turned from rows into arms. */
export interface MarkedStudy {
  readonly setup: Setup
  readonly rows: ReadonlyArray<Facts>
  readonly arms: ReadonlyArray<Arm>
  readonly anchor: ReadonlyArray<Mark>
  /** The questions that some row of the data has gold for. */
  readonly withGold: ReadonlySet<string>
}

/** The study as if `repeat` had come first. An arm with fewer repeats keeps its first. */
export const atRepeat = (study: MarkedStudy, repeat: number): MarkedStudy => ({
  ...study,
  arms: study.arms.map((arm) => ({ ...arm, marks: arm.byRepeat[repeat] ?? arm.marks })),
})

/** Of every repeat. */
export const allMarks = ({ byRepeat }: Arm): ReadonlyArray<Mark> => Arr.flatten(byRepeat)

export const findArm = (study: MarkedStudy, name: ArmName): Arm | undefined =>
  study.arms.find((arm) => arm.name === name)

/** What runs today, which the gates compare with. */
export const incumbentArm = (study: MarkedStudy): Arm | undefined => findArm(study, "incumbent/V0")

/** The rows with gold whose logged answer can't be used. */
export const unusableIn = ({ marks }: Arm): ReadonlyArray<Mark> =>
  marks.filter(({ grade, row }) => grade.status === "unusable" && row.gold !== null)

export const gatedArm = (study: MarkedStudy): Arm | undefined => {
  const candidates = study.arms.filter(({ role }) => role === "candidate")
  const variant = gatedVariant(candidates.map((arm) => arm.variant))
  return candidates.find((arm) => arm.variant === variant)
}

/** Two arms' marks of each row that both have scored. */
export type Pairs = ReadonlyArray<readonly [mark: Mark, base: Mark]>

export const paired = (marks: ReadonlyArray<Mark>, base: ReadonlyArray<Mark>): Pairs =>
  marks
    .map((mark, index) => [mark, base[index]] as const)
    .filter((pair): pair is readonly [Mark, Mark] => pair[1] !== undefined && isScored(pair[0]) && isScored(pair[1]))
