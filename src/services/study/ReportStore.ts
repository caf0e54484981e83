import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Stream from "effect/Stream"
import type { FileError } from "../../domain/base/files/FileError.js"
import type { ReadError } from "../../domain/base/files/InputError.js"
import type { GradedStudy } from "../../domain/study/figures/GradedStudy.js"
import type { Row } from "../../domain/study/record/Row.js"
import type { Report } from "../../domain/study/report/Report.js"

/** What a stored report says of itself, to hold against what its rows give. Undefined where it doesn't say. */
export interface Claims {
  readonly verdict: string | undefined
  readonly rows: number | undefined
}

/** Where a blocked run's report goes, inside a folder that keeps a better one. */
export const blockedFolder = "blocked"

/** Keeps reports, one to a folder. A `source` is a `report.json`, or the folder that holds it. */
export class ReportStore extends Context.Tag("turnout/ReportStore")<
  ReportStore,
  {
    /** Makes the folder, so that one that can't be made is found before anything is paid for. */
    readonly prepare: (folder: string) => Effect.Effect<void, FileError>
    /** Replaces the folder's report, and with it any in its `blockedFolder`. */
    readonly write: (report: Report, rows: ReadonlyArray<Row>, folder: string) => Effect.Effect<void, FileError>
    /** Gives the stored rows, graded right or wrong. */
    readonly readGraded: (source: string) => Effect.Effect<GradedStudy, ReadError>
    /** Computes every figure again from the stored setup and rows. */
    readonly read: (source: string) => Effect.Effect<Report, ReadError>
    /** As `read`, and writes the result into a folder, which may be the source's own. */
    readonly rewrite: (source: string, folder: string) => Effect.Effect<Report, ReadError>
    /** The stored rows, each checked. */
    readonly rows: (source: string) => Stream.Stream<Row, ReadError>
    readonly claims: (source: string) => Effect.Effect<Claims>
    /** The folder of a blocked run that came after this report, if there was one. */
    readonly laterBlockedRun: (source: string) => Effect.Effect<string | undefined>
  }
>() {}
