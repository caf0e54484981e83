import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { FileError } from "../../../domain/base/files/FileError.js"
import type { InputError } from "../../../domain/base/files/InputError.js"
import { learntText } from "../../../domain/router/model/learntText.js"
import { personalise, type TooLittleToLearn } from "../../../domain/router/model/personalise.js"
import { erasePersonal, savePersonal } from "../../../layers/router/model/personalModel.js"
import { readShipped } from "../../../layers/router/model/routeModelFile.js"
import * as TranscriptsLayers from "../../../layers/router/transcripts/transcriptFiles.js"
import * as TableReaderLayers from "../../../layers/tables/tableReader.js"
import type { ModelError } from "../../../services/router/model/RouteModel.js"
import { lessonsInFile, lessonsInTranscripts } from "../../../services/router/model/trainingRows.js"
import type { Paths } from "../../../services/router/Paths.js"
import { say } from "../../output.js"

export const learn = (options: {
  readonly file: string | undefined
  readonly encoding: string | undefined
}): Effect.Effect<void, InputError | ModelError | TooLittleToLearn, Paths> =>
  Effect.gen(function* () {
    const { lessons, account } = yield* Option.match(Option.fromNullable(options.file), {
      onNone: () => Effect.provide(lessonsInTranscripts, TranscriptsLayers.layerFiles),
      onSome: (file) => Effect.provide(lessonsInFile(file, options.encoding), TableReaderLayers.layerFiles),
    })
    yield* say(account)
    const learnt = yield* personalise(yield* readShipped, lessons)
    if (learnt.verdict === "better") yield* savePersonal(learnt.personal)
    yield* say(learntText(learnt))
  })

export const forget: Effect.Effect<void, FileError, Paths> = Effect.flatMap(erasePersonal, (existed) =>
  say(existed ? "Erased the personal model. The shipped one is in use." : "There is no personal model."),
)
