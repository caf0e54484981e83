import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { InputError, type Place } from "../files/InputError.js"
import type { Request } from "./Turn.js"

export const promptColumns = ["prompt", "previous_turn", "id"] as const

const Message = Schema.optional(Schema.NullOr(Schema.String))

/** An empty cell of a spreadsheet arrives as null. */
const isPrompt = Schema.is(Schema.NullOr(Schema.String))
const isPreviousTurn = Schema.is(Schema.NullishOr(Schema.Struct({ user_message: Message, assistant_message: Message })))

/** The request in a row of `{ prompt, previous_turn? }`. */
export const requestOf = (
  cells: Readonly<Record<string, unknown>>,
  place: Place,
): Either.Either<Request, InputError> => {
  const { prompt, previous_turn: previous } = cells
  if (!isPrompt(prompt)) {
    return Either.left(
      new InputError({ ...place, field: "prompt", problem: prompt === undefined ? "is missing" : "expected text" }),
    )
  }
  if (!isPreviousTurn(previous) || Array.isArray(previous)) {
    const problem = "expected { user_message, assistant_message } or null"
    return Either.left(new InputError({ ...place, field: "previous_turn", problem }))
  }
  return Either.right({
    prompt: prompt ?? "",
    previousTurn: previous
      ? { user_message: previous.user_message ?? "", assistant_message: previous.assistant_message ?? "" }
      : undefined,
  })
}
