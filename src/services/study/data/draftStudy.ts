import * as Effect from "effect/Effect"
import { checkedAt, type ReadError } from "../../../domain/base/files/InputError.js"
import { type Dataset, maxRows } from "../../../domain/study/dataset/Dataset.js"
import { parseStudy } from "../../../domain/study/file/parseStudy.js"
import { type Columns, chooseColumns, expectedNames, type Named } from "../../../domain/study/init/chooseColumns.js"
import { labelsIn, studyText } from "../../../domain/study/init/draft.js"
import { readAll, type TableReader } from "../../tables/TableReader.js"
import { loadDataset } from "../loadDataset.js"

export interface DraftOptions extends Named {
  readonly from: string
  /** The path of that file from the study file. */
  readonly data: string
  readonly encoding?: string | undefined
}

export interface DraftedStudy extends Dataset {
  readonly text: string
  readonly columns: Columns
  readonly labels: ReadonlyArray<string>
}

/** A study file for a team's own texts and labels. It is read back as a run will read it, so it is known to run. */
export const draftStudy = (options: DraftOptions): Effect.Effect<DraftedStudy, ReadError, TableReader> =>
  Effect.gen(function* () {
    const { from: file, data, encoding } = options
    const rows = yield* readAll(file, { expect: expectedNames(options), encoding, keepNames: true }, maxRows)
    const columns = yield* checkedAt({ file }, chooseColumns(rows, options))
    const labels = yield* checkedAt({ file }, labelsIn(rows, columns.label))
    const text = studyText({ data, encoding, columns, labels, rows })
    const study = yield* parseStudy(text, { file: "the new study", name: "", locate: (path) => path })
    const dataset = yield* loadDataset({ ...study, labelFile: undefined }, { file, purpose: "data" })
    return { ...dataset, text, columns, labels }
  })
