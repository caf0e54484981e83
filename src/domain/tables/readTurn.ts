import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import { cellAt, cellText, isBlank } from "./cells.js"
import type { Cells } from "./Table.js"
import type { Turn } from "./Turn.js"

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
