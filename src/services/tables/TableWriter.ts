import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type * as Stream from "effect/Stream"
import type { FileError } from "../../domain/base/files/FileError.js"
import type { Cells } from "../../domain/tables/Table.js"

/** Writes files that hold users' text, for their owner alone. Data is written as JSON Lines. */
export class TableWriter extends Context.Tag("turnout/TableWriter")<
  TableWriter,
  {
    /** Replaces the file once the last row is on the disk. Until then, and on any failure, it stays as it was. */
    readonly write: <E, R>(file: string, rows: Stream.Stream<Cells, E, R>) => Effect.Effect<void, E | FileError, R>
    /** Writes a spreadsheet that is ready made. */
    readonly writeSheet: (file: string, content: string | Uint8Array) => Effect.Effect<void, FileError>
    /** Changes whenever the file does. Undefined where there is no such file. */
    readonly version: (file: string) => Effect.Effect<string | undefined, FileError>
    /** Keeps other turnout processes from writing the file, until the scope closes. */
    readonly lock: (file: string) => Effect.Effect<void, FileError, Scope.Scope>
    /** Copies a file to a name beside it that is not taken, and gives that name. */
    readonly setAside: (file: string) => Effect.Effect<string, FileError>
  }
>() {}
