import * as path from "node:path"
import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import * as Effect from "effect/Effect"
import { InputError, type ReadError } from "../../../domain/base/files/InputError.js"
import { countOf } from "../../../domain/base/statistics/summaries.js"
import { counted } from "../../../domain/base/text/counted.js"
import { nextPrompt } from "../../../domain/study/labelling/LabellingSession.js"
import { csvFile } from "../../../domain/study/sheet/csvFile.js"
import { errorsSheet, isDoubtful } from "../../../domain/study/sheet/errorsSheet.js"
import { labellingSheet, type Sheet } from "../../../domain/study/sheet/Sheet.js"
import { xlsxFile } from "../../../domain/study/sheet/xlsxFile.js"
import * as ReportStoreLayers from "../../../layers/study/reportStore.js"
import { readEntries } from "../../../services/study/data/labelFile.js"
import { readMistakes } from "../../../services/study/data/readMistakes.js"
import { StudyFiles } from "../../../services/study/StudyFiles.js"
import { TableWriter } from "../../../services/tables/TableWriter.js"
import { say } from "../../output.js"
import { UsageError } from "../../UsageError.js"
import { warnIfTracked } from "./git.js"
import { checkIsNew, layerTables, typed } from "./tables.js"

export interface ExportFlags {
  readonly study: string
  readonly out: string
  readonly unlabelled: boolean
  readonly errors: string | undefined
  readonly encoding: string | undefined
}

const formats = new Map<string, (sheet: Sheet) => string | Uint8Array>([
  [".xlsx", xlsxFile],
  [".csv", csvFile],
])

export const exportSheet = (flags: ExportFlags): Effect.Effect<void, ReadError | UsageError, CommandExecutor> =>
  Effect.gen(function* () {
    const { out, errors } = flags
    if (errors !== undefined && flags.unlabelled) {
      return yield* new UsageError({ message: "give --errors or --unlabelled: a turn with no label has no error" })
    }
    const format = formats.get(path.extname(out).toLowerCase())
    if (format === undefined) {
      return yield* new InputError({ file: out, problem: "expected a name that ends in .xlsx or .csv" })
    }
    yield* checkIsNew(out)
    const [files, writer] = yield* Effect.all([StudyFiles, TableWriter])
    const study = yield* files.load(flags.study, flags.encoding)
    const all = yield* readEntries(study)
    const merge = `turnout data merge ${typed(flags.study)} ${typed(out)}`

    if (errors === undefined) {
      const task = { _tag: "Labels", questions: Object.keys(study.questions) } as const
      const entries = flags.unlabelled ? all.filter((entry) => nextPrompt(study, task, entry) !== undefined) : all
      if (entries.length === 0) return yield* say("Every turn is labelled, so nothing was written.")
      yield* writer.writeSheet(out, format(labellingSheet(study, entries)))
      yield* say(`Wrote ${counted(entries.length, "turn")} to ${out}. Once it is labelled: ${merge}`)
    } else {
      const mistakes = yield* readMistakes(study, all, errors)
      if (mistakes.length === 0) return yield* say("No arm got a turn wrong, so nothing was written.")
      yield* writer.writeSheet(out, format(errorsSheet(study, mistakes)))
      const doubtful = countOf(mistakes, isDoubtful)
      const first = doubtful > 0 ? ` The gold of the first ${counted(doubtful, "turn")} is in doubt.` : ""
      yield* say(`Wrote ${counted(mistakes.length, "wrongly answered turn")} to ${out}.${first}`)
      yield* say(`To correct gold, change the column ${study.gated.name}, and then: ${merge} --overwrite`)
    }
    yield* warnIfTracked(out)
  }).pipe(Effect.provide([layerTables, ReportStoreLayers.layerFiles]))
