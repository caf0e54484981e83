/** A study's files and reports, held in memory. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import { layerBackends } from "../../src/cli/study/backends.js"
import { FileError } from "../../src/domain/base/files/FileError.js"
import { makeReport, type StudyRecord } from "../../src/domain/study/report/makeReport.js"
import * as PathsLayers from "../../src/layers/router/paths.js"
import * as TrainerLayers from "../../src/layers/study/trainer.js"
import { prepareRun } from "../../src/services/study/prepareRun.js"
import { ReportStore } from "../../src/services/study/ReportStore.js"
import { type Observer, runStudy } from "../../src/services/study/runStudy.js"
import { StudyFiles } from "../../src/services/study/StudyFiles.js"
import { TableReader } from "../../src/services/tables/TableReader.js"
import { studyOf } from "./study.js"

export const silent: Observer = { onResult: () => Effect.void, onWritten: () => Effect.void }

/** `files` holds rows or text by name. The records that were written are in `records`, by folder. */
export const memoryStudy = (files: Record<string, string | ReadonlyArray<object>>) => {
  const records = new Map<string, StudyRecord>()
  const read = (path: string) =>
    Effect.fromNullable(records.get(path)).pipe(
      Effect.mapBoth({
        onSuccess: makeReport,
        onFailure: () => new FileError({ action: "read", path, code: "ENOENT" }),
      }),
    )
  const layer = Layer.mergeAll(
    Layer.mock(StudyFiles, { text: (file) => Effect.succeed(String(files[file])) }),
    Layer.mock(TableReader, {
      rows: (file) => Stream.fromIterable([...files[file]].map((cells, index) => ({ line: index + 1, cells }))),
    }),
    Layer.mock(ReportStore, {
      prepare: () => Effect.void,
      write: ({ meta: { setup } }, rows, folder) => Effect.sync(() => void records.set(folder, { setup, rows })),
      read,
      laterBlockedRun: (folder) => Effect.sync(() => [`${folder}/blocked`].find((path) => records.has(path))),
      claims: (folder) =>
        Effect.match(read(folder), {
          onSuccess: ({ verdict, meta }) => ({ verdict, rows: meta.rows.total }),
          onFailure: () => ({ verdict: undefined, rows: undefined }),
        }),
    }),
    TrainerLayers.layerInProcess,
    PathsLayers.layerEnvironment,
  )
  /** The whole study, into the folder `out`. It still needs a layer of `RemoteAnswers`. */
  const run = (settings: object) =>
    prepareRun(studyOf(settings)).pipe(
      Effect.flatMap((prepared) => runStudy(prepared, "out", silent)),
      Effect.scoped,
      Effect.provide(Layer.provideMerge(layerBackends, layer)),
    )
  return { run, records, layer }
}
