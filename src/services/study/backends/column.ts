import * as Either from "effect/Either"
import { lookup } from "../../../domain/base/schema/Dictionary.js"
import type { Answer } from "../../../domain/classifier/Answer.js"
import { readLabel } from "../../../domain/classifier/Question.js"
import { CallError } from "../../../domain/classifier/remote/CallError.js"
import { noUsage } from "../../../domain/classifier/remote/Reply.js"
import type { DataRow } from "../../../domain/study/dataset/Dataset.js"
import type { BackendSpec, ColumnSpec } from "../../../domain/study/file/BackendSpec.js"
import type { Study } from "../../../domain/study/file/Study.js"
import { confidenceReader } from "../../../domain/study/run/loggedConfidence.js"
import { cellAt, isBlank } from "../../../domain/tables/cells.js"
import { type Backend, inProcess } from "../Backend.js"

/** The columns that a backend needs beside the state. */
export const loggedColumns = (spec: BackendSpec | undefined): ReadonlyArray<string> =>
  spec?.backend === "column" ? [spec.column, ...Object.values(spec.answers ?? {})] : []

/** The reason doesn't quote the cell: a log may hold anything, and the reason goes in the report. */
const unusable = (column: string, problem: string): CallError =>
  new CallError({ fault: "unusable", detail: `the column ${column} ${problem}` })

/** Answers with what production logged. `rows` show whether its confidences run to 1 or to 100. */
export const columnBackend = ({ questions, gated }: Study, spec: ColumnSpec, rows: ReadonlyArray<DataRow>): Backend => {
  const confidenceCell = (logged: DataRow["logged"]): unknown =>
    spec.answers?.confidence === undefined ? undefined : cellAt(logged, spec.answers.confidence)
  const readConfidence = confidenceReader(rows.map(({ logged }) => confidenceCell(logged)))
  const columns = { ...spec.answers, [gated.name]: spec.column }
  const readers = Object.entries(questions).flatMap(([name, question]) => {
    const column = lookup(columns, name)
    return column === undefined ? [] : [{ name, column, read: readLabel(question) }]
  })
  return {
    ...inProcess,
    model: spec.column,
    price: null,
    answersOnly: readers.map(({ name }) => name),
    answer: ({ logged }) =>
      Either.gen(function* () {
        const answers: Array<readonly [string, Answer]> = []
        for (const { name, column, read } of readers) {
          const cell = cellAt(logged, column)
          if (isBlank(cell) && name !== gated.name) continue
          const problem = isBlank(cell) ? "is empty" : "holds a label outside the criteria"
          const label = yield* Either.mapLeft(read(cell), () => unusable(column, problem))
          const confidence = name === gated.name ? readConfidence(confidenceCell(logged)) : null
          answers.push([name, { label, confidence }])
        }
        return { model: null, answers: Object.fromEntries(answers), usage: noUsage, ms: null }
      }),
  }
}
