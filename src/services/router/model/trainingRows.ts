import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Ref from "effect/Ref"
import * as Stream from "effect/Stream"
import { InputError, type ReadError } from "../../../domain/base/files/InputError.js"
import { byText } from "../../../domain/base/statistics/summaries.js"
import { counted } from "../../../domain/base/text/counted.js"
import { hostIds } from "../../../domain/router/hosts/Host.js"
import { rowLimits } from "../../../domain/router/model/personalise.js"
import { readTrainingRow, trainingColumns } from "../../../domain/router/model/readTrainingRow.js"
import type { TrainingRow } from "../../../domain/router/model/TrainingRow.js"
import { TableReader } from "../../tables/TableReader.js"
import { afterReading, nothingRead, readingText, Transcripts } from "../Transcripts.js"

/** What there is to learn from, and a line on where it was found and what was passed over. */
export interface FoundRows {
  readonly rows: ReadonlyArray<TrainingRow>
  readonly account: string
}

export const rowsInFile = (
  file: string,
  encoding: string | undefined,
): Effect.Effect<FoundRows, ReadError, TableReader> =>
  Effect.gen(function* () {
    const reader = yield* TableReader
    const read = yield* reader.rows(file, { expect: trainingColumns, encoding }).pipe(
      Stream.take(rowLimits.most + 1),
      Stream.mapEffect((row) => readTrainingRow(file, row)),
      Stream.runCollect,
    )
    if (read.length > rowLimits.most) {
      return yield* new InputError({ file, problem: `has too many rows; expected at most ${rowLimits.most}` })
    }
    const rows = Chunk.toReadonlyArray(Chunk.compact(read))
    const skipped = read.length - rows.length
    const passedOver = skipped === 0 ? "" : `, and skipped ${skipped} with no prompt, no route or only a router's guess`
    return { rows, account: `Read ${counted(read.length, "row")} of ${file}${passedOver}.` }
  })

/** The newest labelled turns of every host. */
export const rowsInTranscripts: Effect.Effect<FoundRows, never, Transcripts> = Effect.gen(function* () {
  const [transcripts, reading] = yield* Effect.all([Transcripts, Ref.make(nothingRead)])
  const labelled = yield* transcripts.read(hostIds).pipe(
    Stream.tap((transcript) => Ref.update(reading, (before) => afterReading(before, transcript))),
    Stream.mapConcat(({ turns }) => turns),
    Stream.mapConcat(({ prompt, previousTurn, conversation, label, time = "" }) =>
      label ? [{ prompt, previousTurn, conversation, route: label.route, alsoOk: [], time }] : [],
    ),
    Stream.runCollect,
  )
  const rows = [...labelled].sort((a, b) => byText(a.time, b.time)).slice(-rowLimits.most)
  return { rows, account: readingText(yield* reading) }
})
