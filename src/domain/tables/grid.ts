/** From the rows of a spreadsheet or a CSV file to records: where the header is, and what the cells hold. */

import * as Either from "effect/Either"
import { orElse } from "../base/orElse.js"
import { spellsNull } from "./cells.js"
import { headerScorer, locateColumns } from "./columns.js"
import { nestsOver, parseJson } from "./json.js"
import { ParseError, type TableRow, tableLimits, type Wanted } from "./Table.js"

export interface GridRow {
  readonly line: number
  readonly texts: ReadonlyArray<string>
}

export interface Header extends GridRow {
  /** How many of the wanted columns it names. */
  readonly matches: number
  /** How many columns it names. */
  readonly width: number
}

/** How far down a title and notes may push the header. */
export const headerSearchRows = 50

const isFilled = (text: string): boolean => text.trim() !== ""

/** The likeliest of several headers: by wanted columns, then by width, then the first. */
export const likeliest = <A extends { readonly header: Header | undefined }>(all: ReadonlyArray<A>): A | undefined =>
  all.toSorted(
    ({ header: a }, { header: b }) => (b?.matches ?? 0) - (a?.matches ?? 0) || (b?.width ?? 0) - (a?.width ?? 0),
  )[0]

/** The first row that names the most wanted columns; where none names any, the first of the widest. */
export const findHeader = (rows: ReadonlyArray<GridRow>, wanted: Wanted): Header | undefined => {
  const score = headerScorer(wanted)
  const headers = rows
    .slice(0, headerSearchRows)
    .map((row) => ({ ...row, matches: score(row.texts), width: row.texts.filter(isFilled).length }))
    .filter(({ width }) => width > 0)
  const most = Math.max(...headers.map(({ matches }) => matches))
  if (most > 0) return headers.find(({ matches }) => matches === most)
  return likeliest(headers.map((header) => ({ header })))?.header
}

/** What someone typed stays text, even where it happens to be JSON. */
const typedColumns = ["user_message", "assistant_message", "prompt", "sketch"]

const structured = (text: string): unknown => {
  if (!/^[{[]/.test(text) || !/[}\]]$/.test(text)) return text
  const value = orElse(() => parseJson(text), text)
  return nestsOver(value, tableLimits.nesting) ? text : value
}

/** A Markdown fence, the rule below a header, or the count that `psql` prints below a table. */
const trimming = /^(```|[-+:]{3,}|\(\d+ rows?\))$/

/** Reads the rows below a header. It gives nothing for one that holds no record: empty, or the header once more. */
export const recordReader = (header: Header, wanted: Wanted): ParseError | ((row: GridRow) => TableRow | undefined) => {
  const columns = header.texts.map((text, index) => ({ name: text.trim(), index })).filter(({ name }) => name !== "")
  if (columns.length > tableLimits.columns)
    return new ParseError(`has over ${tableLimits.columns} columns`, header.line)
  const names = columns.map(({ name }) => name)
  const score = headerScorer(wanted)
  const doubled = names.find((name, index) => score([name]) > 0 && names.indexOf(name) < index)
  if (doubled !== undefined) return new ParseError(`has two columns named "${doubled}". Rename one`, header.line)
  const located = locateColumns(names, { expect: typedColumns, columns: wanted.columns })
  const theirName = (column: string): string | undefined =>
    Either.isRight(located) ? located.right.get(column) : column
  const typed = new Set(typedColumns.map(theirName))

  // Tools write no value as `NULL`, `\N` or `#N/A`. Only a user could have said just that.
  const said = new Set(["user_message", "prompt"].map(theirName))
  const isEmpty = (name: string, text: string): boolean =>
    text === "" || (!said.has(name) && (text === "\\N" || (!wanted.nullIsLabel && spellsNull(text))))
  const cell = (name: string, text = ""): unknown =>
    isEmpty(name, text) ? null : typed.has(name) ? text : structured(text)

  return ({ line, texts }) => {
    if (line <= header.line) return undefined
    const values = columns.map(({ index }) => texts[index]?.trim() ?? "")
    const filled = values.filter(isFilled)
    if (filled.length === 0) return undefined
    if (names.length > 1 && filled.every((text) => trimming.test(text))) return undefined
    if (names.length > 1 && values.every((value, index) => value === names[index])) return undefined
    return { line, cells: Object.fromEntries(names.map((name, index) => [name, cell(name, values[index])])) }
  }
}
