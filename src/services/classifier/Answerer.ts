import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { CallError } from "../../domain/classifier/remote/CallError.js"
import type { Call, Inquiry } from "../../domain/classifier/remote/Inquiry.js"
import type { Reply } from "../../domain/classifier/remote/Reply.js"

/** Something that answers inquiries with an `A`. */
export interface Asking<A> {
  readonly ask: (inquiry: Inquiry) => Effect.Effect<A, CallError>
  /** The call that `ask` would make. */
  readonly preview: (inquiry: Inquiry) => Call
}

/** Answers Jev-shaped questions about a state, through Jev or a chat model alike. */
export class Answerer extends Context.Tag("turnout/Answerer")<Answerer, Asking<Reply>>() {}
