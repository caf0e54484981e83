import { byText, groups } from "../../base/statistics/summaries.js"
import { type GradedAnswer, isRight, isScored } from "./GradedAnswer.js"

/** A cell of the first question's confusion matrix. `predicted` is null for a refusal. */
export interface Cell {
  readonly gold: string
  readonly predicted: string | null
  readonly count: number
}

/** Calls `make` for each cell that has a row, in the order of gold and then of the answer, with refusals last. */
const mapCells = <A>(
  answers: ReadonlyArray<GradedAnswer>,
  make: (cell: Cell, members: ReadonlyArray<GradedAnswer>) => A,
): Array<A> =>
  groups(answers, ({ row }) => row.gold).flatMap(([gold, ofGold]) =>
    groups(ofGold, ({ grade }) => grade.label ?? "\uffff").map(([, members]) =>
      make({ gold, predicted: members[0].grade.label, count: members.length }, members),
    ),
  )

/** The cells that are not empty, of scored answers. */
export const confusion = (answers: ReadonlyArray<GradedAnswer>): ReadonlyArray<Cell> =>
  mapCells(answers, (cell) => cell)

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
  mapCells(
    answers.filter((answer) => isScored(answer) && !isRight(answer)),
    (cell, members) => ({
      ...cell,
      examples: members
        .toSorted(byInterest)
        .slice(0, maxExamples)
        .map(({ row, confidence }) => ({ turn_id: row.turn_id, confidence, sketch: row.sketch ?? null })),
    }),
  ).sort((a, b) => b.count - a.count)
