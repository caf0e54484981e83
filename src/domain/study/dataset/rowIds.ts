/** Ids for the rows of a file that gives them none of their own. */
import * as Either from "effect/Either"
import { keyOf } from "../../base/hash.js"
import { cellAt, cellId, cellText, isBlank } from "../../tables/cells.js"
import type { Cells, TableRow } from "../../tables/Table.js"
import type { Study } from "../file/Study.js"

/** No vowels, so that a check spells no word. */
const letters = "bcdfghjklmnpqrstvwxz"

/** One of 8,000: enough to tell that a row has moved, and too few to give its text away in a report. */
const checkOf = (text: string): string => {
  const key = keyOf(text)
  return [1, 20, 400].map((unit) => letters[Math.floor(key / unit) % 20]).join("")
}

/** The parts of an id like `row-12-kqz`: the row's place in its file, from 1, and a check of what it says. */
export const placeOf = (id: string): { readonly place: string; readonly check: string } | undefined => {
  const [, place, check] = /^row-(\d+)-([a-z]{3})$/.exec(id) ?? []
  return place === undefined || check === undefined ? undefined : { place, check }
}

/** What a row says, whatever a spreadsheet did to its spaces and punctuation. */
export const textOf = ({ state }: Study, cells: Cells): string =>
  (state.includes("user_message") ? ["user_message"] : state)
    .map((column) => cellText(cellAt(cells, column)))
    .join(" ")
    .normalize("NFKC")
    .replace(/[\s\p{P}]+/gu, " ")
    .trim()

const withId = ({ line, cells }: TableRow, turn_id: string): TableRow => ({ line, cells: { ...cells, turn_id } })

const byPlace = (study: Study, rows: ReadonlyArray<TableRow>): ReadonlyArray<TableRow> => {
  // Rows that say the same are counted, so that one of them can't pass for another.
  const seen = new Map<string, number>()
  return rows.map((row, at) => {
    const said = `${Either.getOrElse(cellId(row.cells.case_id), () => "")} ${textOf(study, row.cells)}`
    const earlier = seen.get(said) ?? 0
    seen.set(said, earlier + 1)
    return withId(row, `row-${at + 1}-${checkOf(`${earlier} ${said}`)}`)
  })
}

/** Whether `turn_id` only counts the turns of each case, as dialogue sets often have it. */
const countsWithinCases = (rows: ReadonlyArray<TableRow>): boolean =>
  rows.every(
    ({ cells }) =>
      /^\d{1,4}$/.test(cellText(cells.turn_id)) && !isBlank(cells.case_id) && !("previous_turn_id" in cells),
  ) &&
  ["0", "1"].some(
    (first) =>
      new Set(rows.flatMap(({ cells }) => (cellText(cells.turn_id) === first ? [cells.case_id] : []))).size > 1,
  )

/** Gives every row a `turn_id` that is meant for the whole file. Rows that have one stay as they are. */
export const withIds = (study: Study, rows: ReadonlyArray<TableRow>): ReadonlyArray<TableRow> => {
  if (study.columns?.turn_id === undefined && !rows.some(({ cells }) => "turn_id" in cells)) return byPlace(study, rows)
  return countsWithinCases(rows)
    ? rows.map((row) => withId(row, `${cellText(row.cells.case_id)}-${cellText(row.cells.turn_id)}`))
    : rows
}
