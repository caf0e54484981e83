import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Setup } from "../../src/domain/study/record/Setup.js"
import { makeReport, type StudyRecord } from "../../src/domain/study/report/makeReport.js"
import * as ReportStoreLayers from "../../src/layers/study/reportStore.js"
import { ReportStore } from "../../src/services/study/ReportStore.js"

const store = Effect.provide(ReportStore, ReportStoreLayers.layerFiles)

/** Writes a record's three files, as the end of a run does. */
export const writeReport = ({ setup, rows }: StudyRecord, folder: string) => {
  const report = makeReport({ setup: Schema.decodeSync(Setup)(setup), rows })
  return Effect.flatMap(store, ({ write }) => Effect.as(write(report, rows, folder), report))
}

export const rewriteReport = (source: string, folder: string) =>
  Effect.flatMap(store, ({ rewrite }) => rewrite(source, folder))
