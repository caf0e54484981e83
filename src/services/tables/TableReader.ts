import * as Chunk from "effect/Chunk"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { InputError, type ReadError } from "../../domain/base/files/InputError.js"
import type { TableRow, Wanted } from "../../domain/tables/Table.js"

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
    readonly rows: (file: string, options: ReadOptions) => Stream.Stream<TableRow, ReadError>
  }
>() {}

/** All rows of a file. One with none, or with more than `limit`, is refused. */
export const readAll = (
  file: string,
  options: ReadOptions,
  limit: number,
): Effect.Effect<ReadonlyArray<TableRow>, ReadError, TableReader> =>
  Effect.gen(function* () {
    const rows = yield* Stream.runCollect(Stream.take((yield* TableReader).rows(file, options), limit + 1))
    if (rows.length > 0 && rows.length <= limit) return Chunk.toReadonlyArray(rows)
    const tooMany = `has more rows than the limit of ${limit.toLocaleString("en")}`
    return yield* new InputError({
      file,
      problem: rows.length > 0 ? tooMany : "is empty; expected a row for each turn",
    })
  })
