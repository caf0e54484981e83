import * as Array from "effect/Array"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Stream from "effect/Stream"
import type { FileError } from "../../../domain/base/files/FileError.js"
import { InputError } from "../../../domain/base/files/InputError.js"
import { lookup } from "../../../domain/base/schema/Dictionary.js"
import type { CallError } from "../../../domain/classifier/remote/CallError.js"
import { following, isOutOfOrder, type LastTurn, lastTurnOf } from "../../../domain/study/export/conversation.js"
import type { Classification } from "../../../domain/study/export/Export.js"
import { afterFailure, healthy, reasonToStop, untried } from "../../../domain/study/run/health.js"
import { seesPreviousTurn } from "../../../domain/study/Variant.js"
import { cellAt, cellText } from "../../../domain/tables/cells.js"
import type { Cells, TableRow } from "../../../domain/tables/Table.js"
import { turnColumns } from "../../../domain/tables/Turn.js"
import { TableReader } from "../../tables/TableReader.js"
import { ExportedClassifier } from "./ExportedClassifier.js"

export interface ClassifiedRow {
  /** Under our names for the columns. */
  readonly cells: Cells
  /** A `Left` where the backend gave no answer to this row, and may well answer the others. */
  readonly result: Either.Either<Classification, CallError>
}

type RowError = InputError | CallError

/** Rows are classified this many at a time, since a stream's step for each would cost more than a local answer. */
const blockSize = 256

const outOfOrder = "is before that of the previous row of its case. Sort the file by case_id and created_at"

/**
 * Classifies a file's rows and gives them in their order. The turns of one case go one after another, each with the
 * turn and the decision before it. Only the last turn of each case stays in memory.
 */
export const classifyRows = (
  file: string,
  encoding: string | undefined,
): Stream.Stream<ClassifiedRow, RowError | FileError, ExportedClassifier | TableReader> =>
  Effect.gen(function* () {
    const { classify, state, columns, variant, limits, backend } = yield* ExportedClassifier
    const lastTurns = new Map<string, LastTurn>()
    const concurrency = backend.backend === "local" ? undefined : limits.concurrency

    /** A file may name a column as the study's data does, or as we do. */
    const renamed = ({ line, cells }: TableRow): TableRow => {
      const found = Object.entries(columns).filter(([, theirs]) => cellAt(cells, theirs) !== undefined)
      return { line, cells: { ...cells, ...Object.fromEntries(found.map(([ours, theirs]) => [ours, cells[theirs]])) } }
    }
    const otherName = (field = ""): string => {
      const theirs = lookup(columns, field)
      return theirs === undefined ? "" : `. The column may also be named ${theirs}, as in the study's data`
    }
    const caseOf = ({ cells }: TableRow): string => (seesPreviousTurn(variant) ? cellText(cells.case_id) : "")

    /** A batch gives up on its backend where a study would. */
    let health = untried
    const endsBatch = (error: CallError, line: number): boolean => {
      health = afterFailure(health, error, String(line))
      return reasonToStop(health, error, false) !== undefined
    }

    const classifyRow = (row: TableRow): Effect.Effect<ClassifiedRow, RowError> => {
      const { line, cells } = row
      const last = lastTurns.get(caseOf(row))
      if (isOutOfOrder(cells, last)) return new InputError({ file, line, field: "created_at", problem: outOfOrder })
      return classify(following(cells, last)).pipe(
        Effect.tap(() => {
          health = healthy
        }),
        Effect.map((answer): ClassifiedRow["result"] => Either.right(answer)),
        Effect.catchTags({
          InputError: ({ field, problem }) =>
            new InputError({ file, line, field, problem: problem + otherName(field) }),
          CallError: (error) => (endsBatch(error, line) ? Effect.fail(error) : Effect.succeed(Either.left(error))),
        }),
        Effect.tap((result) => caseOf(row) && lastTurns.set(caseOf(row), lastTurnOf(cells, Either.getOrNull(result)))),
        Effect.map((result) => ({ cells, result })),
      )
    }

    /** The rows before a failure are still given, and no row after it is started. */
    const classifyBlock = (rows: ReadonlyArray<TableRow>): Effect.Effect<Stream.Stream<ClassifiedRow, RowError>> => {
      const done: Array<ClassifiedRow> = []
      let failure: { readonly at: number; readonly error: RowError } | undefined
      const isDue = (at: number): boolean => failure === undefined || at < failure.at
      const attempt = ([at, row]: readonly [number, TableRow]): Effect.Effect<void> =>
        isDue(at)
          ? Effect.match(classifyRow(row), {
              onSuccess: (classified) => {
                done[at] = classified
              },
              onFailure: (error) => {
                if (isDue(at)) failure = { at, error }
              },
            })
          : Effect.void
      const cases = Array.groupBy(rows.entries(), ([at, row]) =>
        caseOf(row) === "" ? `row ${at}` : `case ${caseOf(row)}`,
      )
      return Effect.forEach(Object.values(cases), (turns) => Effect.forEach(turns, attempt), { concurrency }).pipe(
        Effect.map(() =>
          failure
            ? Stream.concat(Stream.fromIterable(done.slice(0, failure.at)), Stream.fail(failure.error))
            : Stream.fromIterable(done),
        ),
      )
    }

    const expect = [...new Set([...state, ...turnColumns, "previous_decision", "id", ...Object.values(columns)])]
    return (yield* TableReader).rows(file, { expect, encoding }).pipe(
      Stream.map(renamed),
      Stream.mapChunks((chunk) => Chunk.unsafeFromArray(Array.chunksOf(chunk, blockSize))),
      Stream.flatMap((rows) => Stream.unwrap(classifyBlock(rows))),
    )
  }).pipe(Stream.unwrap)
