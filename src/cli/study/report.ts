import * as path from "node:path"
import * as FileSystem from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { FileError } from "../../domain/base/files/FileError.js"
import type { InputError } from "../../domain/base/files/InputError.js"
import { reportFiles, summary } from "../../domain/study/report/summary.js"
import { readClaims, recomputeReport } from "../../layers/study/reportFile.js"
import { rewriteReport } from "../../layers/study/reportStore.js"
import { say, warn } from "../output.js"

export interface ReportFlags {
  readonly source: string
  readonly out: string | undefined
}

export const report = ({
  source,
  out,
}: ReportFlags): Effect.Effect<void, InputError | FileError, FileSystem.FileSystem> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem.FileSystem
    const found = yield* Effect.option(fs.stat(source))
    const isFolder = Option.exists(found, ({ type }) => type === "Directory")
    const file = isFolder ? path.join(source, reportFiles.json) : source
    const claims = yield* readClaims(file)
    const again = yield* out === undefined ? recomputeReport(file) : rewriteReport(file, out)
    yield* say(summary(again, out))
    const { verdict = again.verdict, rows = again.meta.rows.total } = claims
    if (verdict !== again.verdict) yield* warn(`${file} says ${verdict}, but its rows give ${again.verdict}`)
    if (rows !== again.meta.rows.total)
      yield* warn(`${file} says that it has ${rows} rows, but holds ${again.meta.rows.total}`)
  })
