import * as path from "node:path"
import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import * as Effect from "effect/Effect"
import type { FileError } from "../../../domain/base/files/FileError.js"
import { InputError } from "../../../domain/base/files/InputError.js"
import { counted } from "../../../domain/base/text/counted.js"
import { nextPrompt } from "../../../domain/study/labelling/LabellingSession.js"
import { csvFile } from "../../../domain/study/sheet/csvFile.js"
import { labellingSheet, type Sheet } from "../../../domain/study/sheet/Sheet.js"
import { xlsxFile } from "../../../domain/study/sheet/xlsxFile.js"
import { writeAtomically } from "../../../layers/base/disk.js"
import { readEntries } from "../../../services/study/data/labelFile.js"
import { StudyFiles } from "../../../services/study/StudyFiles.js"
import { say } from "../../output.js"
import { warnIfTracked } from "./git.js"
import { checkIsNew, layerTables } from "./tables.js"

export interface ExportFlags {
  readonly study: string
  readonly out: string
  readonly unlabelled: boolean
  readonly encoding: string | undefined
}

const formats = new Map<string, (sheet: Sheet) => string | Uint8Array>([
  [".xlsx", xlsxFile],
  [".csv", csvFile],
])

export const exportSheet = (flags: ExportFlags): Effect.Effect<void, InputError | FileError, CommandExecutor> =>
  Effect.gen(function* () {
    const { out } = flags
    const format = formats.get(path.extname(out).toLowerCase())
    if (format === undefined)
      return yield* new InputError({ file: out, problem: "expected a name that ends in .xlsx or .csv" })
    yield* checkIsNew(out)
    const study = yield* (yield* StudyFiles).load(flags.study, flags.encoding)
    const all = yield* readEntries(study)
    const task = { _tag: "Labels", questions: Object.keys(study.questions) } as const
    const entries = flags.unlabelled ? all.filter((entry) => nextPrompt(study, task, entry) !== undefined) : all
    if (entries.length === 0) return yield* say("Every turn is labelled, so nothing was written.")

    yield* writeAtomically(out, format(labellingSheet(study, entries)))
    yield* say(
      `Wrote ${counted(entries.length, "turn")} to ${out}. Once it is labelled: turnout data merge ${flags.study} ${out}`,
    )
    yield* warnIfTracked(out)
  }).pipe(Effect.provide(layerTables))
