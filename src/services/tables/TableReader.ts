import * as Context from "effect/Context"
import type * as Stream from "effect/Stream"
import type { FileError } from "../../domain/base/files/FileError.js"
import type { InputError } from "../../domain/base/files/InputError.js"
import type { TableRow, Wanted } from "../../domain/tables/Table.js"

export type { TableRow }

export interface ReadOptions extends Wanted {
  /** Overrules the guess, such as `big5`. A byte-order mark overrules both. */
  readonly encoding?: string | undefined
  /** Delivers the columns under the file's own names, for a caller that will write the rows back. */
  readonly keepNames?: boolean | undefined
}

/** The one reader of users' data files, whatever their form and encoding. */
export class TableReader extends Context.Tag("turnout/TableReader")<
  TableReader,
  {
    /** `-` is standard input. The rows before an error are delivered, and then the stream fails. */
    readonly rows: (file: string, options: ReadOptions) => Stream.Stream<TableRow, InputError | FileError>
  }
>() {}
