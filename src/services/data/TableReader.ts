import * as Context from "effect/Context"
import type * as Stream from "effect/Stream"
import type { FileError } from "../../domain/files/FileError.js"
import type { InputError } from "../../domain/files/InputError.js"

/** One record of a user's file, with the line (or sheet row) that it starts on. */
export interface TableRow {
  readonly line: number
  /** JSON values by column. A spreadsheet's cells are text, but for the JSON objects and arrays that they spell out. */
  readonly cells: Readonly<Record<string, unknown>>
}

export interface ReadOptions {
  /** The columns that the caller will look for. `User Message` in a file is then delivered as `user_message`. */
  readonly expect: ReadonlyArray<string>
  /** Our name of a column, to the file's own. */
  readonly columns?: Readonly<Record<string, string>> | undefined
  /** Overrules the guess, such as `big5`. */
  readonly encoding?: string | undefined
}

/** The one reader of users' data files, whatever their form and encoding. */
export class TableReader extends Context.Tag("turnout/TableReader")<
  TableReader,
  { readonly rows: (file: string, options: ReadOptions) => Stream.Stream<TableRow, InputError | FileError> }
>() {}
