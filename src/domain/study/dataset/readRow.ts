import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import { checkedAt, type InputError } from "../../base/files/InputError.js"
import { hasNullLabel, type Label, readLabel } from "../../classifier/Question.js"
import { cellAt, cellId, cellText, isBlank } from "../../tables/cells.js"
import type { Cells, TableRow, Wanted } from "../../tables/Table.js"
import { noteColumns, ownPreviousTurn, type Turn, turnColumns, turnOf } from "../../tables/Turn.js"
import type { Study } from "../file/Study.js"
import { sketchProblem } from "../sketch.js"
import type { DataRow, Source } from "./Dataset.js"
import { isCorrected } from "./goldSource.js"

/** A row as it stands in the file, before it is linked to its previous turn. */
export interface LooseRow extends Omit<DataRow, "caseId" | "previousTurn" | "previous"> {
  /** Undefined where the row stands alone. */
  readonly caseId: string | undefined
  readonly line: number
  readonly createdAt: unknown
  readonly turn: Turn
  /** Undefined where the row says nothing of it, and null where it says that there is none. */
  readonly ownPreviousTurn: Turn | null | undefined
  readonly previousTurnId: string | null | undefined
}

/** What a study looks for in a file of turns, with the `logged` columns that a backend or a labeller reads. */
export const wantedBy = (study: Study, logged: ReadonlyArray<string> = []): Wanted => ({
  expect: [
    ...new Set([
      ...turnColumns,
      ...noteColumns,
      ...study.state,
      ...Object.keys(study.questions),
      ...(study.strata ? [study.strata.column] : []),
      ...logged,
    ]),
  ],
  columns: study.columns,
  nullIsLabel: hasNullLabel(study.questions),
})

const optionalId = (cell: unknown): Either.Either<string | null | undefined, string> =>
  isBlank(cell) ? Either.right(cell === undefined ? undefined : null) : cellId(cell)

const optionalText = (cell: unknown): string | undefined => (isBlank(cell) ? undefined : cellText(cell).trim())

/** A message of `1990` is text, whatever type a spreadsheet or a data frame gave it. */
const stateCell = (cells: Cells, column: string): unknown => {
  const cell = cellAt(cells, column) ?? null
  return column === "user_message" && !Predicate.isObject(cell) ? cellText(cell) : cell
}

export const stateOf = ({ state }: Pick<Study, "state">, cells: Cells): Cells =>
  Object.fromEntries(state.map((column) => [column, stateCell(cells, column)]))

export const rowReader = (study: Study, source: Source): ((row: TableRow) => Either.Either<LooseRow, InputError>) => {
  const goldReaders = Object.entries(study.questions).map(([name, question]) => [name, readLabel(question)] as const)

  return ({ line, cells }) =>
    Either.gen(function* () {
      const cell = (column: string): unknown => cellAt(cells, column)
      const checked = <A>(field: string, result: Either.Either<A, string>): Either.Either<A, InputError> =>
        checkedAt({ file: source.file, line, field }, result)

      const turnId = yield* checked("turn_id", cellId(cell("turn_id")))
      if (study.state.includes("user_message") && cell("user_message") === undefined) {
        return yield* checked("user_message", Either.left("is missing from this row"))
      }

      const gold: Array<readonly [string, Label]> = []
      for (const [name, read] of goldReaders) {
        if (isBlank(cell(name))) continue
        const label = Either.mapLeft(read(cell(name)), (problem) => `${problem}, in turn ${turnId}`)
        gold.push([name, yield* checked(name, label)])
      }

      return {
        line,
        turnId,
        caseId: (yield* checked("case_id", optionalId(cell("case_id")))) ?? undefined,
        createdAt: cell("created_at"),
        turn: turnOf(cell("user_message"), cell("assistant_message")),
        ownPreviousTurn: yield* checked("previous_turn", ownPreviousTurn(cells)),
        previousTurnId: yield* checked("previous_turn_id", optionalId(cell("previous_turn_id"))),
        state: stateOf(study, cells),
        gold: Object.fromEntries(gold),
        goldSource: gold.length === 0 ? null : (optionalText(cell("gold_source"))?.toLowerCase() ?? study.labels),
        goldCorrected: isCorrected(cells),
        stratum: (study.strata && optionalText(cell(study.strata.column))) ?? null,
        sketch: optionalText(cell("sketch")),
        logged: Object.fromEntries((source.logged ?? []).map((column) => [column, cell(column)])),
      }
    })
}

/** Why a row's sketch may not go in a report, if it may not. */
export const sketchRefusal = ({ sketch, turn, state }: LooseRow, previousTurn: Turn | null): string | undefined =>
  sketch && sketchProblem(sketch, [turn, previousTurn ?? {}, state].flatMap(Object.values).map(cellText))?.en
