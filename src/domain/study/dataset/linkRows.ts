import * as Either from "effect/Either"
import * as Order from "effect/Order"
import { InputError } from "../../base/files/InputError.js"
import { groups } from "../../base/statistics/summaries.js"
import { isBlank } from "../../tables/cells.js"
import { instantReader } from "../../tables/instants.js"
import type { Turn } from "../../tables/Turn.js"
import type { DataRow } from "./Dataset.js"
import { type LooseRow, sketchRefusal } from "./readRow.js"
import { placeOf } from "./rowIds.js"

type Linked<A> = Either.Either<A, InputError>

type CasedRow = LooseRow & { readonly caseId: string }

/** A row without a case is its own, under its turn_id. Serial ids make that another case's id too. */
const withCases = (rows: ReadonlyArray<LooseRow>): ReadonlyArray<CasedRow> => {
  const cases = new Set(rows.map(({ caseId }) => caseId))
  const ownCase = (turnId: string): string => (cases.has(turnId) ? `turn ${turnId}` : turnId)
  return rows.map((row) => ({ ...row, caseId: row.caseId ?? ownCase(row.turnId) }))
}

const invalid = (file: string, row: CasedRow, field: string, problem: string): Linked<never> =>
  Either.left(new InputError({ file, line: row.line, field, problem }))

const indexById = (file: string, rows: ReadonlyArray<CasedRow>): Linked<ReadonlyMap<string, CasedRow>> => {
  const byId = new Map<string, CasedRow>()
  for (const row of rows) {
    const first = byId.get(row.turnId)
    if (first) return invalid(file, row, "turn_id", `duplicate: ${row.turnId} is already on line ${first.line}`)
    byId.set(row.turnId, row)
  }
  return Either.right(byId)
}

/** Pads the number that an id ends in, so that turn 9 comes before turn 10. */
const sortable = (given: string): string => {
  const id = placeOf(given)?.place ?? given
  let start = id.length
  while (/\d/.test(id.charAt(start - 1))) start--
  return start === id.length ? id : `${id.slice(0, start)}${id.slice(start).padStart(24, "0")} ${id}`
}

interface KeyedRow {
  readonly row: CasedRow
  readonly key: readonly [caseId: string, time: number, turnId: string]
}

/** Whether the file lists the turns of its cases from the latest back, as many exports do. */
const runsBackwards = (keyed: ReadonlyArray<KeyedRow>): boolean => {
  const steps = groups(keyed, ({ row }) => row.caseId).flatMap(([, turns]) =>
    turns.map(({ key: [, time] }, at) => time - (turns[at - 1]?.key[1] ?? time)),
  )
  return steps.some((step) => step < 0) && steps.every((step) => step <= 0)
}

/** In `(case_id, created_at, turn_id)` order. A case gives a time on all of its rows, or on none. */
const inOrder = (file: string, rows: ReadonlyArray<CasedRow>): Linked<ReadonlyArray<CasedRow>> => {
  const timed = rows.filter((row) => !isBlank(row.createdAt))
  const timedCases = new Set(timed.map((row) => row.caseId))
  const readTime = instantReader(timed.map((row) => row.createdAt))
  const sizes = new Map(groups(timed, (row) => row.caseId).map(([caseId, { length }]) => [caseId, length]))
  const keyed: Array<KeyedRow> = []
  for (const row of rows) {
    if (isBlank(row.createdAt) && timedCases.has(row.caseId)) {
      return invalid(file, row, "created_at", "is empty, so this turn has no place among the others of its case")
    }
    // A time orders nothing in a case of one turn, so it need not be readable there.
    const time = (sizes.get(row.caseId) ?? 0) < 2 ? Either.right(0) : readTime(row.createdAt)
    if (Either.isLeft(time)) return invalid(file, row, "created_at", time.left)
    keyed.push({ row, key: [sortable(row.caseId), time.right, sortable(row.turnId)] })
  }
  // Turns of the same minute that are known only by their place run the way that the rest of the file does.
  const isReversed = placeOf(rows[0]?.turnId ?? "") !== undefined && runsBackwards(keyed)
  const byCaseTimeAndTurn = Order.tuple(
    Order.string,
    Order.number,
    isReversed ? Order.reverse(Order.string) : Order.string,
  )
  return Either.right(keyed.sort((a, b) => byCaseTimeAndTurn(a.key, b.key)).map(({ row }) => row))
}

/** Whether a row's own `previous_turn` says what the row before it says. In a sample, only then is it that turn. */
export const repeatsTurn = (own: Turn | null, before: Turn): boolean => {
  const same = (field: keyof Turn): boolean => before[field].trim() === own?.[field].trim()
  return same("user_message") && (same("assistant_message") || before.assistant_message === "")
}

/** The row of a row's previous turn. `before` is the row before it in its case. */
const predecessor = (
  row: CasedRow,
  before: CasedRow | undefined,
  byId: ReadonlyMap<string, CasedRow>,
): CasedRow | undefined => {
  if (row.previousTurnId != null) return byId.get(row.previousTurnId)
  if (row.ownPreviousTurn === undefined) return row.previousTurnId === null ? undefined : before
  return before && repeatsTurn(row.ownPreviousTurn, before.turn) ? before : undefined
}

/** Gives each row its previous turn, and puts it after that turn's row. */
export const linkRows = (file: string, loose: ReadonlyArray<LooseRow>): Linked<ReadonlyArray<DataRow>> =>
  Either.gen(function* () {
    const rows = withCases(loose)
    const byId = yield* indexById(file, rows)
    const ordered = yield* inOrder(file, rows)
    const predecessors = new Map(
      ordered.map((row, index) => {
        const before = ordered[index - 1]
        return [row, predecessor(row, before?.caseId === row.caseId ? before : undefined, byId)]
      }),
    )

    const linked = new Map<CasedRow | undefined, DataRow>()
    for (const start of ordered) {
      // Ids may point against the order of the times, so whatever a row still waits for is linked first.
      const waiting = new Set<CasedRow>()
      for (let row: CasedRow | undefined = start; row && !linked.has(row); row = predecessors.get(row)) {
        if (waiting.has(row)) return yield* invalid(file, row, "previous_turn_id", "leads back to this same turn")
        waiting.add(row)
      }
      for (const row of [...waiting].reverse()) {
        const before = predecessors.get(row)
        const previousTurn = row.ownPreviousTurn ?? before?.turn ?? null
        if (previousTurn === null && row.previousTurnId != null && row.ownPreviousTurn === undefined) {
          const problem = "names a turn that is not in this file, so the row must bring its own previous_turn"
          return yield* invalid(file, row, "previous_turn_id", problem)
        }
        const error = sketchRefusal(row, previousTurn)
        if (error) return yield* invalid(file, row, "sketch", error)
        const { line, createdAt, turn, ownPreviousTurn, previousTurnId, ...kept } = row
        const previous = linked.get(before)
        linked.set(row, { ...kept, previousTurn, previous })
      }
    }
    return [...linked.values()]
  })
