import * as path from "node:path"
import * as FileSystem from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { FileError } from "../../domain/files/FileError.js"
import type { InputError } from "../../domain/files/InputError.js"
import { reportFiles, summary } from "../../domain/study/report/summary.js"
import { recomputeReport } from "../../layers/study/reportFile.js"
import { rewriteReport } from "../../layers/study/reportFolder.js"
import { say } from "../output.js"

export const report = (options: {
  readonly source: string
  readonly out: Option.Option<string>
}): Effect.Effect<void, InputError | FileError, FileSystem.FileSystem> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem.FileSystem
    const found = yield* Effect.option(fs.stat(options.source))
    const isFolder = Option.exists(found, ({ type }) => type === "Directory")
    const file = isFolder ? path.join(options.source, reportFiles.json) : options.source
    const folder = Option.getOrUndefined(options.out)
    const again = yield* folder === undefined ? recomputeReport(file) : rewriteReport(file, folder)
    yield* say(summary(again, folder))
  })
