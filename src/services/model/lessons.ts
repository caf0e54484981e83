import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { FileError } from "../../domain/files/FileError.js"
import { InputError } from "../../domain/files/InputError.js"
import type { Lesson } from "../../domain/model/router/Lesson.js"
import { lessonLimits } from "../../domain/model/router/personalise.js"
import { lessonColumns, readLesson } from "../../domain/model/router/readLesson.js"
import { TableReader } from "../data/TableReader.js"

/** What there is to learn from, and a line on where it was found and what was passed over. */
export interface Found {
  readonly lessons: ReadonlyArray<Lesson>
  readonly account: string
}

export const lessonsInFile = (
  file: string,
  encoding: string | undefined,
): Effect.Effect<Found, InputError | FileError, TableReader> =>
  Effect.gen(function* () {
    const reader = yield* TableReader
    const rows = yield* reader.rows(file, { expect: lessonColumns, encoding }).pipe(
      Stream.take(lessonLimits.most + 1),
      Stream.mapEffect((row) => readLesson(file, row)),
      Stream.runCollect,
    )
    if (rows.length > lessonLimits.most) {
      return yield* new InputError({ file, problem: `has too many rows; expected at most ${lessonLimits.most}` })
    }
    const lessons = Chunk.toReadonlyArray(Chunk.compact(rows))
    const skipped = rows.length - lessons.length
    const passedOver = skipped === 0 ? "" : `, and skipped ${skipped} with no prompt, no route or only a router's guess`
    return { lessons, account: `Read ${rows.length} rows of ${file}${passedOver}.` }
  })
