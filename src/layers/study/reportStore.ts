import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import type { FileError } from "../../domain/base/files/FileError.js"
import { page } from "../../domain/study/report/html/page.js"
import { jsonClosing, jsonOpening, jsonRow, rowEncoder } from "../../domain/study/report/json.js"
import { markdown } from "../../domain/study/report/markdown.js"
import type { Report } from "../../domain/study/report/Report.js"
import { reportFiles } from "../../domain/study/report/summary.js"
import { blockedFolder, ReportStore } from "../../services/study/ReportStore.js"
import { makeFolder, remove, writeAtomically } from "../base/disk.js"
import { writeStreamed } from "../base/writeStreamed.js"
import { checkedRows, readClaims, readGradedStudy, recomputeReport, storedRows } from "./reportFile.js"

/** `report.json` goes first, since the other two can be made again from it. */
const writeFiles = <E>(
  report: Report,
  rows: Stream.Stream<string, E>,
  folder: string,
): Effect.Effect<void, E | FileError> =>
  Effect.gen(function* () {
    const json = Stream.succeed(jsonOpening(report)).pipe(
      Stream.concat(Stream.map(Stream.zipWithIndex(rows), ([row, index]) => jsonRow(row, index))),
      Stream.concat(Stream.succeed(jsonClosing)),
    )
    yield* writeStreamed(path.join(folder, reportFiles.json), json)
    yield* writeAtomically(path.join(folder, reportFiles.markdown), markdown(report))
    yield* writeAtomically(path.join(folder, reportFiles.html), page(report))
  })

const fileOf = (source: string): Effect.Effect<string> =>
  Effect.try(() => (fs.statSync(source).isDirectory() ? path.join(source, reportFiles.json) : source)).pipe(
    Effect.orElseSucceed(() => source),
  )

const laterBlockedRun: ReportStore["Type"]["laterBlockedRun"] = (source) =>
  Effect.gen(function* () {
    const file = yield* fileOf(source)
    // A copy under another name, such as last-week.json, says nothing of the runs in its folder.
    if (path.basename(file) !== reportFiles.json) return undefined
    const folder = path.join(path.dirname(file), blockedFolder)
    const { verdict } = yield* readClaims(path.join(folder, reportFiles.json))
    return verdict === "blocked" ? folder : undefined
  }).pipe(Effect.withSpan("ReportStore.laterBlockedRun"))

/** Removes the three files of a blocked run that a newer report has overtaken, and their folder if that empties it. */
const removeBlockedRun = (folder: string): Effect.Effect<void, FileError> =>
  Effect.gen(function* () {
    const blocked = yield* laterBlockedRun(folder)
    if (blocked === undefined) return
    for (const name of Object.values(reportFiles)) yield* remove(path.join(blocked, name))
    yield* Effect.ignore(Effect.try(() => fs.rmdirSync(blocked)))
  })

/** Keeps a report as three files: `report.json`, `report.md` and `report.html`. */
export const layerFiles: Layer.Layer<ReportStore> = Layer.succeed(ReportStore, {
  prepare: makeFolder,
  write: (report, rows, folder) => {
    const encoded = Stream.fromIteratorSucceed(rows.values(), 256).pipe(Stream.map(rowEncoder(report)))
    return writeFiles(report, encoded, folder).pipe(
      Effect.zipRight(removeBlockedRun(folder)),
      Effect.withSpan("ReportStore.write"),
    )
  },
  readGraded: (source) =>
    fileOf(source).pipe(Effect.flatMap(readGradedStudy), Effect.withSpan("ReportStore.readGraded")),
  read: (source) => fileOf(source).pipe(Effect.flatMap(recomputeReport), Effect.withSpan("ReportStore.read")),
  rewrite: (source, folder) =>
    fileOf(source).pipe(
      Effect.flatMap((file) =>
        Effect.tap(recomputeReport(file), (report) => writeFiles(report, storedRows(file), folder)),
      ),
      Effect.withSpan("ReportStore.rewrite"),
    ),
  rows: (source) => Stream.flatMap(fileOf(source), checkedRows).pipe(Stream.withSpan("ReportStore.rows")),
  claims: (source) => fileOf(source).pipe(Effect.flatMap(readClaims), Effect.withSpan("ReportStore.claims")),
  laterBlockedRun,
})
