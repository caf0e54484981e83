import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { checkedAt, type ReadError } from "../../../domain/base/files/InputError.js"
import { countOf } from "../../../domain/base/statistics/summaries.js"
import { readLabel } from "../../../domain/classifier/Question.js"
import { type Dataset, maxRows } from "../../../domain/study/dataset/Dataset.js"
import { parseStudy } from "../../../domain/study/file/parseStudy.js"
import { type Columns, chooseColumns, expectedNames, type Named } from "../../../domain/study/init/chooseColumns.js"
import { labelsIn, studyText } from "../../../domain/study/init/draft.js"
import { fromStudyData } from "../../../domain/study/local/TrainingSet.js"
import { cellAt } from "../../../domain/tables/cells.js"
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
  readonly unlabelledRows: number
  /** Rows where the incumbent's column is blank, or holds none of the labels. */
  readonly unusableAnswers: number
  /** Why the `local` backend can't be tried on these rows, if it can't. */
  readonly whyUntrainable: string | undefined
}

/** A study file for a team's own texts and labels. It is read back as a run will read it, to find what a run would. */
export const draftStudy = (options: DraftOptions): Effect.Effect<DraftedStudy, ReadError, TableReader> =>
  Effect.gen(function* () {
    const { from: file, data, encoding } = options
    const rows = yield* readAll(file, { expect: expectedNames(options), encoding, keepNames: true }, maxRows)
    const columns = yield* checkedAt({ file }, chooseColumns(rows, options))
    const labels = yield* checkedAt({ file }, labelsIn(rows, columns.label))
    const text = studyText({ data, encoding, columns, labels, rows })
    const study = yield* parseStudy(text, { file: "the new study", name: "", locate: (path) => path })
    const dataset = yield* loadDataset({ ...study, labelFile: undefined }, { file, purpose: "data" })
    const { incumbent } = columns
    const read = readLabel(study.gated.question)
    return {
      ...dataset,
      text,
      columns,
      labels,
      unlabelledRows: countOf(dataset.rows, ({ goldSource }) => goldSource === null),
      unusableAnswers:
        incumbent === undefined ? 0 : countOf(rows, ({ cells }) => Either.isLeft(read(cellAt(cells, incumbent)))),
      whyUntrainable: Either.getOrUndefined(Either.flip(fromStudyData(study, dataset.rows)))?.problem,
    }
  })
