import { cellAt, cellText } from "../../tables/cells.js"
import type { Study } from "../file/Study.js"
import { type Choice, choicesOf } from "../labelling/choices.js"
import { contextColumns, type Entry, goldOf, referenceColumn } from "../labelling/Entry.js"

export interface Column {
  readonly name: string
  /** In characters. */
  readonly width: number
  /** What a person may put in it, for a drop-down list. */
  readonly choices?: ReadonlyArray<Choice> | undefined
}

/** A table for a spreadsheet, in which every cell is text. */
export interface Sheet {
  readonly columns: ReadonlyArray<Column>
  readonly rows: ReadonlyArray<ReadonlyArray<string>>
}

export interface SheetColumn<A> extends Column {
  readonly read: (item: A) => unknown
  /** Otherwise a column with no text in it is left out. */
  readonly isKeptEmpty?: boolean
}

export const column = <A = Entry>(name: string, width: number, read: (item: A) => unknown): SheetColumn<A> => ({
  name,
  width,
  read,
})

export const sheetOf = <A>(items: ReadonlyArray<A>, all: ReadonlyArray<SheetColumn<A>>): Sheet => {
  const columns = all.filter(
    ({ read, isKeptEmpty }) => isKeptEmpty || items.some((item) => cellText(read(item)) !== ""),
  )
  return { columns, rows: items.map((item) => columns.map(({ read }) => cellText(read(item)))) }
}

/** What the labelling screen shows of a turn, a column for each question's gold, then `more`, then the sketch. */
export const turnSheetColumns = <A extends Entry>(
  study: Study,
  more: ReadonlyArray<SheetColumn<A>>,
): ReadonlyArray<SheetColumn<A>> => [
  column("turn_id", 22, ({ id }) => id),
  ...contextColumns(study).map((name) => column(name, 24, ({ cells }) => cellAt(cells, name))),
  column("previous turn: user", 30, ({ previous }) => previous?.user_message),
  column("previous turn: assistant", 45, ({ previous }) => previous?.assistant_message),
  column("user_message", 45, ({ cells }) => cells.user_message),
  ...Object.entries(study.questions).map(([name, question]) => ({
    ...column(name, 24, ({ cells }) => goldOf(study, cells, name)),
    choices: choicesOf(question, ""),
    isKeptEmpty: true,
  })),
  ...more,
  { ...column("sketch", 30, ({ cells }) => cells.sketch), isKeptEmpty: true },
]

export const labellingSheet = (study: Study, entries: ReadonlyArray<Entry>): Sheet => {
  const reference = column("production said (reference only)", 22, ({ cells }) => cellAt(cells, referenceColumn(study)))
  return sheetOf(entries, turnSheetColumns(study, [reference]))
}
