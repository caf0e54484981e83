import * as Array from "effect/Array"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import type { InputError } from "../../../domain/base/files/InputError.js"
import type { StoreError } from "../../../domain/base/files/StoreError.js"
import type { Strategy } from "../../../domain/router/routing/Decision.js"
import { promptColumns, requestOf } from "../../../domain/router/routing/PromptRow.js"
import type { TableRow } from "../../../domain/tables/Table.js"
import * as TableReaderLayers from "../../../layers/tables/tableReader.js"
import type { Paths } from "../../../services/router/Paths.js"
import { Classifier } from "../../../services/router/routing/Classifier.js"
import { RouterSettings } from "../../../services/router/routing/RouterSettings.js"
import { TableReader } from "../../../services/tables/TableReader.js"
import { writeBulk } from "../../output.js"
import { layerTrial, warnOfFaults } from "./layer.js"

interface Options {
  readonly strategy: Strategy | undefined
  readonly encoding: string | undefined
}

const remoteCallsAtOnce = 8

/** Prints each row's decision in order, in flat memory. The rows before a bad one are printed before its error. */
export const routeBatch = (file: string, { strategy, encoding }: Options): Effect.Effect<void, StoreError, Paths> =>
  Effect.gen(function* () {
    const classifier = yield* Classifier
    const { remote } = yield* RouterSettings

    const decide = ({ line, cells }: TableRow): Effect.Effect<string, InputError> =>
      requestOf(cells, { file, line }).pipe(
        Effect.flatMap(classifier.classify),
        Effect.map((decision) => `${JSON.stringify({ id: cells.id, ...decision })}\n`),
      )

    // A chunk at a time: a stream's step for each row would cost more than deciding it.
    const printDecisions = (rows: Chunk.Chunk<TableRow>): Effect.Effect<void, InputError> =>
      Effect.gen(function* () {
        const concurrency = remote === undefined ? undefined : remoteCallsAtOnce
        const results = yield* Effect.forEach(rows, (row) => Effect.either(decide(row)), { concurrency })
        const [sound, rest] = Chunk.splitWhere(Chunk.unsafeFromArray(results), Either.isLeft)
        yield* writeBulk(Array.getRights(sound).join(""))
        yield* Effect.all(rest, { discard: true })
      })

    yield* Stream.runForEachChunk((yield* TableReader).rows(file, { expect: promptColumns, encoding }), printDecisions)
    yield* warnOfFaults
  }).pipe(Effect.provide(Layer.merge(layerTrial(strategy), TableReaderLayers.layerFiles)))
