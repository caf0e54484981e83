/** Earlier labels, laid over freshly pulled rows by `turn_id`. */

import * as Either from "effect/Either"
import { type Dictionary, lookup, mapValues } from "../../base/schema/Dictionary.js"
import { type Question, readLabel } from "../../classifier/Question.js"
import { cellAt, cellText, isBlank } from "../../tables/cells.js"
import type { Cells } from "../../tables/Table.js"
import { noteColumns } from "../../tables/Turn.js"
import { isModelMade, isPersonMade, movedSource } from "../dataset/goldSource.js"

/** The filled cells of a row among `columns`. */
export const filledCells = (cells: Cells, columns: ReadonlyArray<string>): Cells =>
  Object.fromEntries(columns.map((column) => [column, cellAt(cells, column)]).filter(([, cell]) => !isBlank(cell)))

/** Spells labels as the study does, so that a sheet's `TRUE` and the data's `true` agree. Any other cell stays. */
export const labelSpeller = (questions: Dictionary<Question>): ((cells: Cells) => Cells) => {
  const readers = mapValues(questions, readLabel)
  const spelt = (cell: unknown, column: string): unknown =>
    Either.getOrElse(lookup(readers, column)?.(cell) ?? Either.right(cell), () => cell)
  return (cells) => mapValues(cells, spelt)
}

export const hasGold = (cells: Cells): boolean => Object.keys(cells).some((column) => !noteColumns.includes(column))

/** Labels from another file, marked as such. That a model made them is never forgotten. */
export const asCarried = (labels: Cells, unmarked: "human" | "model"): Cells =>
  hasGold(labels) ? { ...labels, gold_source: movedSource(labels.gold_source ?? unmarked, "carried") } : labels

/** The later labels over the earlier. A row with any of a model's labels left stays marked as a model's. */
export const overlay = (earlier: Cells, later: Cells): Cells => {
  const survives = Object.keys(earlier).some((column) => !noteColumns.includes(column) && !Object.hasOwn(later, column))
  const keepsSource = survives && !isPersonMade(earlier.gold_source) && !isModelMade(later.gold_source)
  return { ...earlier, ...later, ...(keepsSource && { gold_source: movedSource(earlier.gold_source, "carried") }) }
}

/** Whether every label and sketch of `earlier` is still in `now`. */
export const keeps = (now: Cells, earlier: Cells): boolean =>
  Object.entries(earlier).every(
    ([column, cell]) => column === "gold_source" || cellText(cellAt(now, column)) === cellText(cell),
  )

/** Whether two sets of labels give some question different answers. */
export const disagree = (one: Cells, other: Cells): boolean =>
  Object.keys(one).some(
    (column) =>
      !noteColumns.includes(column) &&
      Object.hasOwn(other, column) &&
      cellText(one[column]) !== cellText(other[column]),
  )
