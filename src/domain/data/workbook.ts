import * as Either from "effect/Either"
import { unzipSync } from "fflate"
import { findHeader, type GridRow, likeliest, recordReader } from "./grid.js"
import { Flaw, type TableRow, type Wanted } from "./Table.js"

/** What a zip archive says that its files come to, read without unpacking any; none where it is no archive. */
export const unpackedBytes = (archive: Uint8Array): number | undefined => {
  let total = 0
  const count = ({ originalSize }: { readonly originalSize: number }): boolean => {
    total += originalSize
    return false
  }
  return Either.isRight(Either.try(() => unzipSync(archive, { filter: count }))) ? total : undefined
}

/** A workbook writes a character that XML can't hold as `_x000D_`. */
const unescaped = (text: string): string =>
  text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))

const textOf = (cell: unknown): string =>
  cell instanceof Date ? (cell.toJSON() ?? "") : unescaped(String(cell ?? "")).replace(/\r\n?/g, "\n")

/** The records of the sheet that holds the wanted columns, wherever it stands among sheets of notes. */
export const workbookRows = (
  sheets: ReadonlyArray<ReadonlyArray<ReadonlyArray<unknown>>>,
  wanted: Wanted,
): ReadonlyArray<TableRow | Flaw> => {
  const best = likeliest(
    sheets.map((sheet) => {
      const rows = sheet.map((cells, index): GridRow => ({ line: index + 1, texts: cells.map(textOf) }))
      return { rows, header: findHeader(rows, wanted) }
    }),
  )
  if (best?.header === undefined) return []
  const record = recordReader(best.header, wanted)
  return record instanceof Flaw ? [record] : best.rows.map(record).filter((row) => row !== undefined)
}
