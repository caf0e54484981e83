import * as Either from "effect/Either"
import { unzipSync } from "fflate"
import { findHeader, type GridRow, likeliest, recordReader } from "./grid.js"
import { ParseError, type TableRow, type Wanted } from "./Table.js"

/** What a zip archive says that its files come to, read without unpacking any; none where it is no archive. */
export const unpackedBytes = (archive: Uint8Array): number | undefined => {
  let total = 0
  const count = ({ originalSize }: { readonly originalSize: number }): boolean => {
    total += originalSize
    return false
  }
  return Either.isRight(Either.try(() => unzipSync(archive, { filter: count }))) ? total : undefined
}

/** A day, or a time of day, as someone would have typed it before the spreadsheet made a moment of it. */
const dateText = (date: Date): string =>
  (date.toJSON() ?? "")
    .replace(/^1899-12-3[01]T(\d\d:\d\d)(?::00)?(:\d\d)?\.\d+Z$/, "$1$2")
    .replace("T00:00:00.000Z", "")

/** Excel stores 1.1 as 1.1000000000000001. A whole number stays as it is stored, so that an id keeps every digit. */
export const numberText = (stored: string): string =>
  /^-?\d+\.\d+(E-\d+)?$/i.test(stored) && !Number.isInteger(Number(stored)) ? String(Number(stored)) : stored

const textOf = (cell: unknown): string =>
  cell instanceof Date ? dateText(cell) : String(cell ?? "").replace(/\r\n?/g, "\n")

export interface Worksheet {
  readonly sheet: string
  /** None for a sheet that is a chart. */
  readonly data: ReadonlyArray<ReadonlyArray<unknown>> | undefined
}

/** The records of the sheet that holds the wanted columns, wherever it stands among sheets of notes. */
export const workbookRows = (
  sheets: ReadonlyArray<Worksheet>,
  wanted: Wanted,
): ReadonlyArray<TableRow | ParseError> => {
  const tables = sheets
    .map(({ sheet, data = [] }) => {
      const rows = data.map((cells, index): GridRow => ({ line: index + 1, texts: cells.map(textOf) }))
      return { sheet, rows, header: findHeader(rows, wanted) }
    })
    .filter(({ rows, header }) => header !== undefined && rows.length > header.line)
  const best = likeliest(tables)
  if (best?.header === undefined) return []
  const { matches } = best.header
  // Reading one of two would drop the other's rows unseen.
  const rival = tables.find(({ sheet, header }) => sheet !== best.sheet && matches > 0 && header?.matches === matches)
  if (rival !== undefined) {
    return [
      new ParseError(
        `the sheets "${best.sheet}" and "${rival.sheet}" both hold such a table. Join them, or remove one`,
      ),
    ]
  }
  const record = recordReader(best.header, wanted)
  return record instanceof ParseError ? [record] : best.rows.map(record).filter((row) => row !== undefined)
}
