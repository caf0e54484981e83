import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { FileError } from "../../domain/base/files/FileError.js"
import type { Study } from "../../domain/study/file/Study.js"
import { forecastText } from "../../domain/study/run/forecast.js"
import { isFixedVersion } from "../../domain/study/run/remoteModel.js"
import { layerHttp } from "../../layers/classifier/httpClient.js"
import * as ReplyCacheLayers from "../../layers/classifier/replyCache.js"
import * as RemoteAnswersLayers from "../../layers/study/remoteAnswers.js"
import * as ReportStoreLayers from "../../layers/study/reportStore.js"
import * as TrainerLayers from "../../layers/study/trainer.js"
import type { Paths } from "../../services/router/Paths.js"
import type { RunStopped } from "../../services/study/askAll.js"
import type { OpenError } from "../../services/study/Backend.js"
import { forecastStudy } from "../../services/study/forecastStudy.js"
import { prepareRun } from "../../services/study/prepareRun.js"
import type { Remote, RemoteAnswers } from "../../services/study/RemoteAnswers.js"
import { runStudy } from "../../services/study/runStudy.js"
import { StudyFiles } from "../../services/study/StudyFiles.js"
import { say, warn } from "../output.js"
import { UsageError } from "../UsageError.js"
import { layerBackends } from "./backends.js"
import { layerTables } from "./data/tables.js"
import { terminalObserver } from "./progress.js"

export interface RunFlags {
  readonly file: string
  readonly out: string | undefined
  readonly dryRun: boolean
  readonly offline: boolean
  readonly fresh: boolean
  readonly check: boolean
  readonly encoding: string | undefined
}

/** `--check` gates a release, so it must not pass on the answers of yesterday's deployment. */
const asksAfresh =
  ({ fresh, check, offline }: RunFlags) =>
  ({ role, spec }: Remote): boolean =>
    fresh || (check && !offline && role === "candidate" && !isFixedVersion(spec))

/** The one place that chooses between calling and replaying. */
const layerRemoteAnswers = ({ cache }: Study, flags: RunFlags): Layer.Layer<RemoteAnswers, FileError> => {
  const options = { fresh: asksAfresh(flags) }
  return flags.dryRun || flags.offline
    ? Layer.provide(RemoteAnswersLayers.layerReplaying(options), ReplyCacheLayers.layerFolderReadOnly(cache))
    : Layer.provide(RemoteAnswersLayers.layerCaching(options), [layerHttp, ReplyCacheLayers.layerFolder(cache)])
}

export const run = (flags: RunFlags): Effect.Effect<void, OpenError | RunStopped | UsageError, Paths> =>
  Effect.gen(function* () {
    if (flags.fresh && flags.offline) {
      return yield* new UsageError({ message: "--fresh asks again and --offline asks nothing; give one of them" })
    }
    const study = yield* (yield* StudyFiles).load(flags.file, flags.encoding)
    const backends = yield* Layer.build(Layer.provide(layerBackends, layerRemoteAnswers(study, flags)))
    const run = yield* Effect.provide(prepareRun(study), backends)
    yield* Effect.forEach(run.warnings, warn)
    if (flags.dryRun) return yield* say(forecastText(yield* forecastStudy(run)))

    const folder = flags.out ?? path.join(path.dirname(flags.file), "report")
    const { verdict } = yield* runStudy(run, folder, yield* terminalObserver(run))
    if (flags.check && verdict !== "pass")
      return yield* new UsageError({ message: `the verdict is ${verdict}, and --check wants pass` })
  }).pipe(Effect.scoped, Effect.provide([layerTables, ReportStoreLayers.layerFiles, TrainerLayers.layerThreads]))
