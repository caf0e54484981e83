import * as Effect from "effect/Effect"
import { InputError, type ReadError } from "../../../domain/base/files/InputError.js"
import { hasNullLabel } from "../../../domain/classifier/Question.js"
import type { Study } from "../../../domain/study/file/Study.js"
import { headerScorer, missingColumn, renamedRows } from "../../../domain/tables/columns.js"
import type { TableRow } from "../../../domain/tables/Table.js"
import { readAll, type TableReader } from "../../tables/TableReader.js"
import { mostRowsToLabel } from "./labelFile.js"

/** The rows of a labelled sheet: one of our exports, or else a table with the names that the study's data has. */
export const readSheet = (
  study: Study,
  file: string,
  encoding: string | undefined,
): Effect.Effect<ReadonlyArray<TableRow>, ReadError, TableReader> =>
  Effect.gen(function* () {
    const labels = [...Object.keys(study.questions), "sketch"]
    const expect = ["turn_id", "gold_source", ...labels]
    const refuse = (problem: string): InputError => new InputError({ file, problem })
    const options = { expect, columns: study.columns, nullIsLabel: hasNullLabel(study.questions), encoding }
    const read = yield* readAll(file, { ...options, keepNames: true }, mostRowsToLabel)

    const names = [...new Set(read.flatMap(({ cells }) => Object.keys(cells)))]
    const isThere = (name: string): boolean => headerScorer({ expect: [name] })(names) > 0
    const columns = Object.fromEntries(Object.entries(study.columns ?? {}).filter(([, theirs]) => isThere(theirs)))
    const rows = yield* renamedRows(file, read, { expect, columns })
    const has = (column: string): boolean => rows.some(({ cells }) => Object.hasOwn(cells, column))
    if (!has("turn_id")) return yield* refuse(missingColumn("turn_id", names))
    return labels.some(has) ? rows : yield* refuse(missingColumn(study.gated.name, names))
  })
