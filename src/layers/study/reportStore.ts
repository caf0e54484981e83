import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import type { FileError } from "../../domain/base/files/FileError.js"
import type { InputError } from "../../domain/base/files/InputError.js"
import { Setup } from "../../domain/study/record/Setup.js"
import type { StudyRecord } from "../../domain/study/record/StudyRecord.js"
import { page } from "../../domain/study/report/html/page.js"
import { jsonClosing, jsonOpening, jsonRow, rowEncoder } from "../../domain/study/report/json.js"
import { makeReport } from "../../domain/study/report/makeReport.js"
import { markdown } from "../../domain/study/report/markdown.js"
import type { Report } from "../../domain/study/report/Report.js"
import { reportFiles } from "../../domain/study/report/summary.js"
import { writeAtomically } from "../base/disk.js"
import { writeStreamed } from "../base/writeStreamed.js"
import { recomputeReport, storedRows } from "./reportFile.js"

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

/** Writes a run's three reports into a folder. */
export const writeReport = ({ setup, rows }: StudyRecord, folder: string): Effect.Effect<Report, FileError> =>
  Effect.gen(function* () {
    // Decoded as it will be when it is read back, so that both times it has the same keys in the same order.
    const report = makeReport({ setup: yield* Effect.orDie(Schema.decode(Setup)(setup)), rows })
    const encoded = Stream.fromIteratorSucceed(rows.values(), 256).pipe(Stream.map(rowEncoder(report)))
    yield* writeFiles(report, encoded, folder)
    return report
  })

/** Writes the three reports again from a `report.json`, which may be the one in that folder. */
export const rewriteReport = (file: string, folder: string): Effect.Effect<Report, InputError | FileError> =>
  Effect.tap(recomputeReport(file), (report) => writeFiles(report, storedRows(file), folder))
