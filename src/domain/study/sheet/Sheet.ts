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

interface FilledColumn extends Column {
  readonly texts: ReadonlyArray<string>
}

/** What the labelling screen shows of each turn, and a column for each question. */
export const labellingSheet = (study: Study, entries: ReadonlyArray<Entry>): Sheet => {
  const column = (
    name: string,
    width: number,
    read: (entry: Entry) => unknown,
    choices?: ReadonlyArray<Choice>,
  ): FilledColumn => ({
    name,
    width,
    choices,
    texts: entries.map((entry) => cellText(read(entry))),
  })
  const context = [
    ...contextColumns(study).map((name) => column(name, 24, ({ cells }) => cellAt(cells, name))),
    column("previous turn: user", 30, ({ previous }) => previous?.user_message),
    column("previous turn: assistant", 45, ({ previous }) => previous?.assistant_message),
  ]
  const reference = column("production said (reference only)", 22, ({ cells }) => cellAt(cells, referenceColumn(study)))
  const isUsed = ({ texts }: FilledColumn): boolean => texts.some((text) => text !== "")
  const columns = [
    column("turn_id", 22, ({ id }) => id),
    ...context.filter(isUsed),
    column("user_message", 45, ({ cells }) => cells.user_message),
    ...Object.entries(study.questions).map(([name, question]) =>
      column(name, 24, ({ cells }) => goldOf(study, cells, name), choicesOf(question, "")),
    ),
    ...[reference].filter(isUsed),
    column("sketch", 30, ({ cells }) => cells.sketch),
  ]
  return { columns, rows: entries.map((_, at) => columns.map(({ texts }) => texts[at] ?? "")) }
}
