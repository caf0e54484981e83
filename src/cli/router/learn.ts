import * as Effect from "effect/Effect"
import type { FileError } from "../../domain/base/files/FileError.js"
import type { InputError } from "../../domain/base/files/InputError.js"
import { learntText } from "../../domain/router/model/learntText.js"
import type { TooLittleToLearn } from "../../domain/router/model/personalise.js"
import * as ModelStoreLayers from "../../layers/router/model/modelStore.js"
import * as TranscriptsLayers from "../../layers/router/transcripts/transcriptFiles.js"
import * as TableReaderLayers from "../../layers/tables/tableReader.js"
import { learnFrom } from "../../services/router/model/learnFrom.js"
import { ModelStore } from "../../services/router/model/ModelStore.js"
import type { ModelError } from "../../services/router/model/RouteModel.js"
import { rowsInFile, rowsInTranscripts } from "../../services/router/model/trainingRows.js"
import type { Paths } from "../../services/router/Paths.js"
import { say } from "../output.js"

export const learn = (options: {
  readonly file: string | undefined
  readonly encoding: string | undefined
}): Effect.Effect<void, InputError | ModelError | TooLittleToLearn, Paths> =>
  Effect.gen(function* () {
    const { file, encoding } = options
    const { rows, account } = file === undefined ? yield* rowsInTranscripts : yield* rowsInFile(file, encoding)
    yield* say(account)
    yield* say(learntText(yield* learnFrom(rows)))
  }).pipe(Effect.provide([ModelStoreLayers.layerFiles, TranscriptsLayers.layerFiles, TableReaderLayers.layerFiles]))

export const forget = (): Effect.Effect<void, FileError, Paths> =>
  Effect.gen(function* () {
    const existed = yield* (yield* ModelStore).erasePersonal
    yield* say(existed ? "Erased the personal model. The shipped one is in use." : "There is no personal model.")
  }).pipe(Effect.provide(ModelStoreLayers.layerFiles))
