import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as ParseResult from "effect/ParseResult"
import * as Stream from "effect/Stream"
import { InputError, type ReadError } from "../../../domain/base/files/InputError.js"
import { firstIssue } from "../../../domain/base/schema/firstIssue.js"
import { SavedLabel } from "../../../domain/study/dataset/SavedLabel.js"
import type { Study } from "../../../domain/study/file/Study.js"
import { TableReader } from "../../tables/TableReader.js"

const decode = ParseResult.decodeUnknownEither(SavedLabel)

/** The lines of a study's `label_file`. None where it names none, or nothing has been saved yet. */
export const readSavedLabels = ({
  labelFile: file,
}: Study): Effect.Effect<ReadonlyArray<SavedLabel>, ReadError, TableReader> =>
  file === undefined
    ? Effect.succeed([])
    : Stream.unwrap(Effect.map(TableReader, (reader) => reader.rows(file, { expect: ["turn_id"] }))).pipe(
        Stream.mapEffect(({ line, cells }) =>
          Either.mapLeft(decode(cells), (issue) => {
            const { path, problem } = firstIssue(issue)
            return new InputError({ file, line, field: path.map(String).join("."), problem })
          }),
        ),
        Stream.runCollect,
        Effect.map(Chunk.toReadonlyArray),
        Effect.catchIf(
          (error) => error._tag === "FileError" && error.code === "ENOENT",
          () => Effect.succeed([]),
        ),
      )
