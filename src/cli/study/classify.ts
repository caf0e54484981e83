import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import type { StoreError } from "../../domain/base/files/StoreError.js"
import { Dictionary } from "../../domain/base/schema/Dictionary.js"
import { counted } from "../../domain/base/text/counted.js"
import type { CallError } from "../../domain/classifier/remote/CallError.js"
import type { SetupError } from "../../domain/classifier/remote/SetupError.js"
import type { Classification, Findings } from "../../domain/study/export/Export.js"
import * as ExportedClassifierLayers from "../../layers/study/exportedClassifier.js"
import * as TableReaderLayers from "../../layers/tables/tableReader.js"
import { type ClassifiedRow, classifyRows } from "../../services/study/export/classifyRows.js"
import { ExportedClassifier } from "../../services/study/export/ExportedClassifier.js"
import { say, writeBulk } from "../output.js"
import { UsageError } from "../UsageError.js"

export interface ClassifyFlags {
  readonly file: string
  readonly words: ReadonlyArray<string>
  readonly state: string | undefined
  readonly json: boolean
  readonly batch: string | undefined
  readonly encoding: string | undefined
}

type Classifying = Effect.Effect<void, StoreError | CallError | UsageError, ExportedClassifier>

const decodeState = Schema.decodeUnknownEither(Schema.parseJson(Dictionary(Schema.Unknown)))

const described = ({ label, confidence, accepted }: Classification, { cutoff }: Findings): string => {
  const why = cutoff === null ? "the study showed no cut-off to be safe" : `the safe cut-off is ${cutoff}`
  return `${label}\nconfidence ${confidence ?? "unknown"}, ${accepted ? "accepted" : "not accepted"}: ${why}`
}

const classifyOne = ({ words, state = "{}", json }: ClassifyFlags): Classifying =>
  Effect.gen(function* () {
    const classifier = yield* ExportedClassifier
    const given = yield* Either.mapLeft(
      decodeState(state),
      () => new UsageError({ message: '--state expects a JSON object, such as {"user_message": "…"}' }),
    )
    const [first = "user_message"] = classifier.state
    const column = classifier.state.includes("user_message") ? "user_message" : first
    const result = yield* classifier.classify(words.length > 0 ? { ...given, [column]: words.join(" ") } : given)
    yield* say(json ? JSON.stringify(result) : described(result, classifier.study))
  })

const lineOf = ({ cells: { id, turn_id }, result }: ClassifiedRow): string => {
  const answer = Either.getOrElse(result, ({ message }) => ({
    label: null,
    confidence: null,
    accepted: false,
    error: message,
  }))
  return `${JSON.stringify({ id, turn_id, ...answer })}\n`
}

const classifyBatch = (file: string, encoding: string | undefined): Classifying =>
  classifyRows(file, encoding).pipe(
    Stream.chunks,
    Stream.tap((rows) => writeBulk(Chunk.join(Chunk.map(rows, lineOf), ""))),
    Stream.map((rows) => Chunk.filter(rows, ({ result }) => Either.isLeft(result)).length),
    Stream.runSum,
    Effect.filterOrFail(
      (failed) => failed === 0,
      (failed) =>
        new UsageError({
          message: `the backend gave no answer to ${counted(failed, "row")}: see "error" in the output`,
        }),
    ),
    Effect.provide(TableReaderLayers.layerFiles),
  )

export const classify = (
  flags: ClassifyFlags,
): Effect.Effect<void, StoreError | SetupError | CallError | UsageError> => {
  const { file, words, state, batch, encoding } = flags
  if ((batch === undefined) === (words.length === 0 && state === undefined)) {
    return new UsageError({ message: "give either a text to classify, or --batch with a file of rows" })
  }
  const classifying = batch === undefined ? classifyOne(flags) : classifyBatch(batch, encoding)
  return Effect.provide(classifying, ExportedClassifierLayers.layerFile(file))
}
