/** JSON values by column. */
export type Cells = Readonly<Record<string, unknown>>

/** One record of a user's file, with the line (or sheet row) that it starts on. */
export interface TableRow {
  readonly line: number
  /** A spreadsheet's cells are trimmed text, null where empty, or the JSON objects and arrays that they spell out. */
  readonly cells: Cells
}

/** The columns that a caller will look for. */
export interface Wanted {
  /** With `user_message` here, a file's `User Message` is delivered under that name. */
  readonly expect: ReadonlyArray<string>
  /** Our name of a column, to the file's own. */
  readonly columns?: Readonly<Record<string, string>> | undefined
  /** Where a label is named so, a cell that says `NULL` is that label and not an empty one. */
  readonly nullIsLabel?: boolean | undefined
}

/** What is wrong with a file, for a parser that doesn't know the file's name. */
export class ParseError {
  constructor(
    readonly problem: string,
    readonly line?: number,
  ) {}
}

/** Reads a file piece by piece, holding only the record that is still open. It is not called again after a `ParseError`. */
export interface Parser<In, Out> {
  readonly push: (piece: In) => Iterable<Out | ParseError>
  readonly end: () => Iterable<Out | ParseError>
}

export const megabyte = 2 ** 20

/** Past these a file is refused. */
export const tableLimits = {
  fileBytes: 4096 * megabyte,
  /** A workbook is read whole, so this bounds memory. */
  unpackedWorkbookBytes: 256 * megabyte,
  rowCharacters: 16 * megabyte,
  columns: 16_384,
  nesting: 64,
} as const

export const rowTooLong = (line: number): ParseError =>
  new ParseError(
    `this row is over the limit of ${tableLimits.rowCharacters / megabyte} MB, or it is never closed`,
    line,
  )

export const rowTooDeep = (line: number): ParseError =>
  new ParseError(`this row nests over ${tableLimits.nesting} deep`, line)

/** The one form that turnout writes. */
export const isJsonLines = (file: string): boolean => /\.(jsonl|ndjson)$/i.test(file)
