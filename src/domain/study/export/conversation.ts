/** Gives a batch's row what a study would: the turn before it in its case, and what was decided for that turn. */

import * as Either from "effect/Either"
import { cellText, isBlank } from "../../tables/cells.js"
import type { Cells } from "../../tables/Table.js"
import { ownPreviousTurn, type Turn, turnOf } from "../../tables/Turn.js"
import { repeatsTurn } from "../dataset/linkRows.js"
import type { Classification } from "./Export.js"

/** The latest row of a case. */
export interface LastTurn {
  readonly id: string
  readonly time: number
  readonly turn: Turn
  /** Null where the row got no answer. */
  readonly decision: Pick<Classification, "answers"> | null
}

/** NaN unless the time is a number or starts with its year. Only a whole column shows whether the day comes first. */
const timeOf = ({ created_at }: Cells): number => {
  const text = cellText(created_at)
  return /^\d{4}[-/]/.test(text) ? Date.parse(text) : Number(text || Number.NaN)
}

export const lastTurnOf = (cells: Cells, decision: LastTurn["decision"]): LastTurn => ({
  id: cellText(cells.turn_id),
  time: timeOf(cells),
  turn: turnOf(cells.user_message, cells.assistant_message),
  decision,
})

/** A stream can't be sorted, so a row that is older than the one before it is an error. */
export const isOutOfOrder = (cells: Cells, last: LastTurn | undefined): boolean =>
  last !== undefined && timeOf(cells) < last.time

/** The row, with `last` as its previous turn unless the row itself says otherwise. */
export const following = (cells: Cells, last: LastTurn | undefined): Cells => {
  const own = ownPreviousTurn(cells)
  if (last === undefined || Either.isLeft(own)) return cells
  const id = cells.previous_turn_id
  const byText = own.right === undefined ? id === undefined : repeatsTurn(own.right, last.turn)
  if (!(isBlank(id) ? byText : cellText(id) === last.id)) return cells
  return { previous_decision: last.decision, ...cells, previous_turn: own.right ?? last.turn }
}
