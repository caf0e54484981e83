import { byText, groups } from "../../base/statistics/summaries.js"
import { type GradedAnswer, isRight, isScored } from "./GradedAnswer.js"

/** A cell of the first question's confusion matrix. `predicted` is null for a refusal. */
export interface Cell {
  readonly gold: string
  readonly predicted: string | null
  readonly count: number
}

const cells = (answers: ReadonlyArray<GradedAnswer>): ReadonlyArray<readonly [Cell, ReadonlyArray<GradedAnswer>]> =>
  groups(answers, (answer) => answer.row.gold).flatMap(([gold, ofGold]) =>
    [
      ...groups(ofGold, ({ grade }) => grade.label),
      ...groups(ofGold, ({ grade }) => (grade.label === null ? "refused" : null)),
    ].map(([, members]) => [{ gold, predicted: members[0].grade.label, count: members.length }, members] as const),
  )

/** The cells that are not empty, of scored answers. */
export const confusion = (answers: ReadonlyArray<GradedAnswer>): ReadonlyArray<Cell> =>
  cells(answers).map(([cell]) => cell)

export interface Example {
  readonly turn_id: string
  readonly confidence: number | null
  readonly sketch: string | null
}

export interface ErrorClass extends Cell {
  readonly examples: ReadonlyArray<Example>
}

const maxExamples = 3

/** Sketched rows first, then the most confident, which are the errors that would reach a user unchecked. */
const byInterest = (a: GradedAnswer, b: GradedAnswer): number =>
  Number(b.row.sketch !== undefined) - Number(a.row.sketch !== undefined) ||
  (b.confidence ?? 0) - (a.confidence ?? 0) ||
  byText(a.row.turn_id, b.row.turn_id)

/** The commonest class comes first. */
export const errorClasses = (answers: ReadonlyArray<GradedAnswer>): ReadonlyArray<ErrorClass> =>
  cells(answers.filter((answer) => isScored(answer) && !isRight(answer)))
    .map(([cell, members]) => ({
      ...cell,
      examples: members
        .toSorted(byInterest)
        .slice(0, maxExamples)
        .map(({ row, confidence }) => ({ turn_id: row.turn_id, confidence, sketch: row.sketch ?? null })),
    }))
    .sort((a, b) => b.count - a.count)
