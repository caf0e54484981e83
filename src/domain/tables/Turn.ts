import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { cellAt, cellText, isBlank } from "./cells.js"
import type { Cells } from "./Table.js"

/** One finished exchange. The field names are those of users' files. */
export const Turn = Schema.Struct({ user_message: Schema.String, assistant_message: Schema.String })
export type Turn = typeof Turn.Type

export const turnOf = (user: unknown, assistant: unknown): Turn => ({
  assistant_message: cellText(assistant),
  user_message: cellText(user),
})

/** From one object, or from two columns as `LAG()` gives them. Any other field is dropped: it could be gold. */
export const ownPreviousTurn = (cells: Cells): Either.Either<Turn | null | undefined, string> => {
  const nested = cellAt(cells, "previous_turn")
  const isTurn =
    Predicate.isRecord(nested) &&
    ("user_message" in nested || "assistant_message" in nested || Object.keys(nested).length === 0)
  if (!isBlank(nested) && !isTurn) {
    return Either.left('expected null or an object like {"assistant_message": "…", "user_message": "…"}')
  }
  const [user, assistant] = Predicate.isRecord(nested)
    ? [nested.user_message, nested.assistant_message]
    : [cellAt(cells, "previous_user_message"), cellAt(cells, "previous_assistant_message")]
  if (!isBlank(user) || !isBlank(assistant)) return Either.right(turnOf(user, assistant))
  return Either.right([nested, user, assistant].every((cell) => cell === undefined) ? undefined : null)
}

/** Columns that describe a turn, and so are never a label of it. */
export const turnColumns: ReadonlyArray<string> = [
  "case_id",
  "turn_id",
  "created_at",
  "user_message",
  "assistant_message",
  "previous_turn",
  "previous_turn_id",
  "previous_user_message",
  "previous_assistant_message",
]

/** What a person added to a row beside its gold. */
export const noteColumns: ReadonlyArray<string> = ["gold_source", "gold_corrected", "sketch"]
