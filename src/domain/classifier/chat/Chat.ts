import type * as Either from "effect/Either"
import { CallError } from "../remote/CallError.js"
import type { TextReply } from "../remote/Reply.js"

/** One system prompt and one user message. */
export interface ChatRequest {
  readonly system: string
  readonly user: string
  /** A JSON Schema that the server is to hold the reply to. */
  readonly schema?: object | undefined
}

/** A reply that the model finished. Where it called tools, `text` has each call's arguments on a line. */
export type Completion = Pick<TextReply, "model" | "text" | "usage">

/** How one maker's API spells a chat. */
export interface Dialect {
  readonly body: (model: string, request: ChatRequest) => Readonly<Record<string, unknown>>
  readonly read: (json: unknown) => Either.Either<Completion, CallError>
}

export const declined = (): CallError => new CallError({ fault: "refused", detail: "the model declined to answer" })

export const cutOff = (field: string): CallError =>
  new CallError({ fault: "cut-off", detail: `the reply was cut off at the token limit; raise ${field} in the request` })
