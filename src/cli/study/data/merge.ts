import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import * as Effect from "effect/Effect"
import { InputError, type ReadError } from "../../../domain/base/files/InputError.js"
import { counted, firstFew } from "../../../domain/base/text/counted.js"
import { isCorrected } from "../../../domain/study/dataset/goldSource.js"
import { contradicted, type Objection, planMerge } from "../../../domain/study/sheet/merge.js"
import { openLabelFile } from "../../../services/study/data/labelFile.js"
import { readSheet } from "../../../services/study/data/readSheet.js"
import { StudyFiles } from "../../../services/study/StudyFiles.js"
import { say, warn } from "../../output.js"
import { layerTables, pointAtCopy } from "./tables.js"

export interface MergeFlags {
  readonly study: string
  readonly sheet: string
  readonly overwrite: boolean
  readonly encoding: string | undefined
}

const mostListed = 50

const listed = (objections: ReadonlyArray<Objection>): string =>
  [
    "nothing was merged.",
    ...objections.slice(0, mostListed).map(({ line, problem }) => `  row ${line}: ${problem}`),
    ...(objections.length > mostListed ? [`  and ${objections.length - mostListed} more`] : []),
    ...(objections.some(({ isConflict }) => isConflict)
      ? ["With --overwrite, the sheet's labels replace the file's."]
      : []),
  ].join("\n")

export const merge = (flags: MergeFlags): Effect.Effect<void, ReadError, CommandExecutor> =>
  Effect.gen(function* () {
    const study = yield* (yield* StudyFiles).load(flags.study)
    const rows = yield* readSheet(study, flags.sheet, flags.encoding)
    const file = yield* openLabelFile(study)
    const { edits, objections } = planMerge(study, file.entries, rows, flags.overwrite)
    if (objections.length > 0) return yield* new InputError({ file: flags.sheet, problem: listed(objections) })
    if (edits.length === 0) return yield* say(`${flags.sheet} has no label that ${file.file} lacks.`)
    yield* file.save(edits)
    yield* say(`Merged ${counted(new Set(edits.map(({ id }) => id)).size, "turn")} into ${file.file}.`)
    if (edits.some(({ cells }) => isCorrected(cells))) {
      yield* say("Their gold was corrected with the answers in view, so the next report lists them as a deviation.")
    }
    const broken = contradicted(study, file.entries, edits)
    if (broken.length > 0)
      yield* warn(`the labels of ${firstFew(broken)} break the study's invariants, so no arm can get them all right`)
    yield* pointAtCopy(study, file.file)
  }).pipe(Effect.scoped, Effect.provide(layerTables))
