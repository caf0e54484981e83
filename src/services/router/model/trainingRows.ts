import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Ref from "effect/Ref"
import * as Stream from "effect/Stream"
import type { FileError } from "../../../domain/base/files/FileError.js"
import { InputError } from "../../../domain/base/files/InputError.js"
import { byText } from "../../../domain/base/statistics/summaries.js"
import { counted } from "../../../domain/base/text/counted.js"
import { hostIds } from "../../../domain/router/hosts/Host.js"
import { lessonLimits } from "../../../domain/router/model/personalise.js"
import { lessonColumns, readLesson } from "../../../domain/router/model/readTrainingRow.js"
import type { Lesson } from "../../../domain/router/model/TrainingRow.js"
import { TableReader } from "../../tables/TableReader.js"
import { afterReading, nothingRead, readingText, Transcripts } from "../Transcripts.js"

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
    return { lessons, account: `Read ${counted(rows.length, "row")} of ${file}${passedOver}.` }
  })

/** The newest labelled turns of every host. */
export const lessonsInTranscripts: Effect.Effect<Found, never, Transcripts> = Effect.gen(function* () {
  const [transcripts, reading] = yield* Effect.all([Transcripts, Ref.make(nothingRead)])
  const labelled = yield* transcripts.read(hostIds).pipe(
    Stream.tap((transcript) => Ref.update(reading, (before) => afterReading(before, transcript))),
    Stream.mapConcat(({ turns }) => turns),
    Stream.mapConcat(({ prompt, previousTurn, conversation, label, time = "" }) =>
      label ? [{ prompt, previousTurn, conversation, route: label.route, alsoOk: [], time }] : [],
    ),
    Stream.runCollect,
  )
  const lessons = [...labelled].sort((a, b) => byText(a.time, b.time)).slice(-lessonLimits.most)
  return { lessons, account: readingText(yield* reading) }
})
