/** Labels that are kept in a study's `label_file`, and laid over data that turnout never writes to. */
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { Dictionary } from "../../base/schema/Dictionary.js"
import { groups } from "../../base/statistics/summaries.js"
import { cellAt, cellId, cellText } from "../../tables/cells.js"
import type { Cells, TableRow } from "../../tables/Table.js"
import type { Study } from "../file/Study.js"
import { placeOf, textOf } from "./rowIds.js"

export const savedLabelFormat = 1

/** One line of the file. */
export const SavedLabel = Schema.Struct({
  format: Schema.Int.pipe(
    Schema.filter((format) => format <= savedLabelFormat || "this file is from a newer turnout; upgrade to use it"),
  ),
  turn_id: Schema.String,
  /** Finds a row that is known by its place again, after it has moved. */
  text: Schema.String,
  cells: Dictionary(Schema.Unknown),
  /** What the data had in those cells. */
  replaced: Dictionary(Schema.Unknown),
})
export type SavedLabel = typeof SavedLabel.Type

export interface Matched {
  /** By the `turn_id` that the row has now. */
  readonly byId: ReadonlyMap<string, SavedLabel>
  /** Their rows are gone, or were labelled anew in the data, which then holds. */
  readonly outdated: ReadonlyArray<SavedLabel>
}

/** A row's id, or nothing where it is one that the study will refuse. */
export const idOf = ({ cells }: TableRow): string => Either.getOrElse(cellId(cells.turn_id), () => "")

export const matchSaved = (study: Study, rows: ReadonlyArray<TableRow>, saved: ReadonlyArray<SavedLabel>): Matched => {
  const keyOf = (id: string, text: string): string => {
    const check = placeOf(id)?.check
    return check === undefined ? id : `${check} ${text}`
  }
  const byKey = new Map(groups(saved.length > 0 ? rows : [], (row) => keyOf(idOf(row), textOf(study, row.cells))))
  const byId = new Map<string, SavedLabel>()
  const outdated = saved.filter((label) => {
    const found = byKey.get(keyOf(label.turn_id, label.text)) ?? []
    const row = found.length === 1 ? found[0] : found.find((row) => idOf(row) === label.turn_id)
    const isUnchanged = (column: string): boolean =>
      [label.replaced, label.cells].some(
        (cells) => cellText(cellAt(cells, column)) === cellText(cellAt(row?.cells ?? {}, column)),
      )
    if (row === undefined || !Object.keys(label.cells).every(isUnchanged)) return true
    byId.set(idOf(row), label)
    return false
  })
  return { byId, outdated }
}

export const withSaved = (rows: ReadonlyArray<TableRow>, { byId }: Matched): ReadonlyArray<TableRow> =>
  byId.size === 0 ? rows : rows.map((row) => ({ ...row, cells: { ...row.cells, ...byId.get(idOf(row))?.cells } }))

/** What must be saved for a row of the data to have `cells`. */
export const savedLabel = (study: Study, row: TableRow, cells: Cells): SavedLabel => {
  const changed = Object.entries(cells).filter(
    ([column, cell]) => cellText(cell) !== cellText(cellAt(row.cells, column)),
  )
  return {
    format: savedLabelFormat,
    turn_id: idOf(row),
    text: textOf(study, row.cells),
    cells: Object.fromEntries(changed),
    replaced: Object.fromEntries(changed.map(([column]) => [column, cellAt(row.cells, column) ?? null])),
  }
}
