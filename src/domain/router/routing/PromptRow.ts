import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { checkedAt, InputError, type Place } from "../../base/files/InputError.js"
import type { Cells } from "../../tables/Table.js"
import { ownPreviousTurn } from "../../tables/Turn.js"
import type { Request } from "./Decision.js"

export const promptColumns = [
  "prompt",
  "previous_turn",
  "previous_user_message",
  "previous_assistant_message",
  "id",
] as const

/** An empty cell of a spreadsheet arrives as null. */
const isPrompt = Schema.is(Schema.NullOr(Schema.String))

/** The request in a row of `{ prompt, previous_turn? }`. The previous turn is read as `learn` and a study read it. */
export const requestOf = (cells: Cells, place: Place): Either.Either<Request, InputError> => {
  const { prompt } = cells
  if (!isPrompt(prompt)) {
    const problem = prompt === undefined ? "is missing" : "expected text"
    return Either.left(new InputError({ ...place, field: "prompt", problem }))
  }
  const turn = checkedAt({ ...place, field: "previous_turn" }, ownPreviousTurn(cells))
  return Either.map(turn, (previous) => ({ prompt: prompt ?? "", previousTurn: previous ?? undefined }))
}
