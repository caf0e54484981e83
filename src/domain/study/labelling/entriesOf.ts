import * as Either from "effect/Either"
import { InputError } from "../../base/files/InputError.js"
import { missingColumn } from "../../tables/columns.js"
import type { TableRow } from "../../tables/Table.js"
import { linkRows } from "../dataset/linkRows.js"
import { rowReader } from "../dataset/readRow.js"
import type { Study } from "../file/Study.js"
import type { Entry } from "./Entry.js"

/** A file's turns, case by case, each with the very previous turn that the study will give it. */
export const entriesOf = (
  study: Study,
  file: string,
  rows: ReadonlyArray<TableRow>,
): Either.Either<ReadonlyArray<Entry>, InputError> =>
  Either.gen(function* () {
    const refuse = (problem: string): Either.Either<never, InputError> => Either.left(new InputError({ file, problem }))
    const missing = ["turn_id", ...study.state.filter((name) => name === "user_message")].find(
      (name) => !rows.some(({ cells }) => Object.hasOwn(cells, name)),
    )
    if (missing !== undefined) return yield* refuse(missingColumn(missing, Object.keys(rows[0]?.cells ?? {})))
    const loose = yield* Either.all(rows.map(rowReader(study, { file, purpose: "data" })))
    const cellsById = new Map(loose.map(({ turnId }, at) => [turnId, rows[at]?.cells]))
    // A sketch that a study would refuse is no obstacle here: this is where it gets rewritten.
    const linked = yield* linkRows(
      file,
      loose.map((row) => ({ ...row, sketch: undefined })),
    )
    return linked.map(({ turnId, previousTurn }) => ({
      id: turnId,
      cells: cellsById.get(turnId) ?? {},
      previous: previousTurn,
    }))
  })
