import * as path from "node:path"
import * as Effect from "effect/Effect"
import type { ReadError } from "../../domain/base/files/InputError.js"
import { countOf } from "../../domain/base/statistics/summaries.js"
import { counted } from "../../domain/base/text/counted.js"
import type { Named } from "../../domain/study/init/chooseColumns.js"
import { packageRoot } from "../../layers/base/packageRoot.js"
import { draftStudy } from "../../services/study/data/draftStudy.js"
import { StudyFiles } from "../../services/study/StudyFiles.js"
import type { TableReader } from "../../services/tables/TableReader.js"
import { say } from "../output.js"
import { UsageError } from "../UsageError.js"
import { layerTables, typed } from "./data/tables.js"

export interface InitFlags extends Named {
  readonly folder: string
  readonly from: string | undefined
  readonly encoding: string | undefined
}

/** The files of a new study by name, and what to say of it. */
interface NewStudy {
  readonly files: ReadonlyArray<readonly [name: string, text: string]>
  readonly summary: string
  /** Why it won't run as it is, if it won't. */
  readonly whyUntrainable?: string | undefined
}

const starter: Effect.Effect<NewStudy, ReadError, StudyFiles> = Effect.gen(function* () {
  const { text } = yield* StudyFiles
  const files = yield* Effect.forEach(["study.yaml", "turns.jsonl", "train.jsonl"], (name) =>
    Effect.map(text(path.join(packageRoot, "examples", "starter", name)), (text) => [name, text] as const),
  )
  return { files, summary: "Wrote a study over made-up rows." }
})

const fromFile = (from: string, flags: InitFlags): Effect.Effect<NewStudy, ReadError, TableReader> =>
  Effect.gen(function* () {
    const data = path.relative(flags.folder, from).split(path.sep).join("/")
    const { text, columns, labels, rows, unlabelledRows, unusableAnswers, whyUntrainable } = yield* draftStudy({
      ...flags,
      from,
      data,
    })
    const later = countOf(rows, ({ previousTurn }) => previousTurn !== null)
    const facts = [
      `Wrote a study over ${counted(rows.length, "row")} of ${from}.`,
      `text: the column ${columns.text}`,
      `labels: ${labels.length}, in the column ${columns.label}`,
      ...(unlabelledRows > 0 ? [`no label: ${counted(unlabelledRows, "row")}, which won't be scored`] : []),
      ...(later > 0 ? [`previous turn: ${counted(later, "row")} with one`] : []),
      columns.incumbent === undefined
        ? "incumbent: none, so the gates that compare with one are off"
        : `incumbent: the column ${columns.incumbent}`,
      ...(unusableAnswers > 0 ? [`its answer is blank or none of the labels: ${counted(unusableAnswers, "row")}`] : []),
    ]
    return { files: [["study.yaml", text]], summary: facts.join("\n  "), whyUntrainable }
  })

export const init = (flags: InitFlags): Effect.Effect<void, ReadError | UsageError> =>
  Effect.gen(function* () {
    const { folder, from } = flags
    if (from === "-" || (from === undefined && (flags.text ?? flags.label ?? flags.incumbent) !== undefined)) {
      return yield* new UsageError({ message: "name the file of texts and labels with --from FILE" })
    }
    const { files, summary, whyUntrainable } = yield* from === undefined ? starter : fromFile(from, flags)
    yield* (yield* StudyFiles).create(new Map(files.map(([name, text]) => [path.join(folder, name), text])))
    const lead =
      whyUntrainable === undefined
        ? "It needs no key"
        : `The local model can't be tried yet: ${whyUntrainable}.\nChange the rows or the candidate, and then`
    yield* say(`${summary}\n${lead}:\n\n  turnout study run ${typed(path.join(folder, "study.yaml"))}`)
  }).pipe(Effect.provide(layerTables))
