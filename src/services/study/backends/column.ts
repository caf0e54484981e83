import * as Either from "effect/Either"
import { lookup } from "../../../domain/base/schema/Dictionary.js"
import type { Answer } from "../../../domain/classifier/Answer.js"
import { readLabel } from "../../../domain/classifier/readLabel.js"
import { CallError } from "../../../domain/classifier/remote/CallError.js"
import { noUsage } from "../../../domain/classifier/remote/Reply.js"
import type { BackendSpec, ColumnSpec } from "../../../domain/study/file/BackendSpec.js"
import type { Study } from "../../../domain/study/file/Study.js"
import { cellAt, cellText, isBlank } from "../../../domain/tables/cells.js"
import type { Cells } from "../../../domain/tables/Table.js"
import type { Backend } from "../Backend.js"

/** The columns that a backend needs beside the state. */
export const loggedColumns = (spec: BackendSpec | undefined): ReadonlyArray<string> =>
  spec?.backend === "column" ? [spec.column, ...Object.values(spec.answers ?? {})] : []

/** The reason doesn't quote the cell: a log may hold anything, and the reason goes in the report. */
const unusable = (column: string, problem: string): CallError =>
  new CallError({ fault: "unusable", detail: `the column ${column} ${problem}` })

const confidenceIn = (cells: Cells, column: string | undefined): Either.Either<number | null, CallError> => {
  if (column === undefined || isBlank(cellAt(cells, column))) return Either.right(null)
  const text = cellText(cellAt(cells, column)).replace(",", ".")
  const share = text.endsWith("%") ? Number(text.slice(0, -1)) / 100 : Number(text)
  return share >= 0 && share <= 1 ? Either.right(share) : Either.left(unusable(column, "is not a number from 0 to 1"))
}

/** Answers with what production logged. A row whose log holds no valid answer is a refusal. */
export const columnBackend = ({ questions, gated }: Study, spec: ColumnSpec): Backend => {
  const columns = { ...spec.answers, [gated.name]: spec.column }
  const readers = Object.entries(questions).flatMap(([name, question]) => {
    const column = lookup(columns, name)
    return column === undefined ? [] : [{ name, column, read: readLabel(question) }]
  })
  return {
    model: spec.column,
    pinned_model: null,
    price: null,
    makesCalls: false,
    answersOnly: readers.map(({ name }) => name),
    warnings: [],
    answer: ({ logged }) =>
      Either.gen(function* () {
        const answers: Array<readonly [string, Answer]> = []
        for (const { name, column, read } of readers) {
          const cell = cellAt(logged, column)
          if (isBlank(cell) && name !== gated.name) continue
          const problem = isBlank(cell) ? "is empty" : "holds a label outside the criteria"
          const label = yield* Either.mapLeft(read(cell), () => unusable(column, problem))
          const confidence = name === gated.name ? yield* confidenceIn(logged, spec.answers?.confidence) : null
          answers.push([name, { label, confidence }])
        }
        return { model: null, answers: Object.fromEntries(answers), usage: noUsage, ms: null }
      }),
  }
}
