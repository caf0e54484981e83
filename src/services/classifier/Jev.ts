import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { JevReply } from "../../domain/classifier/jev/JevReply.js"
import type { Questions } from "../../domain/classifier/Question.js"
import type { CallError } from "../../domain/classifier/remote/CallError.js"
import type { Call, Inquiry } from "../../domain/classifier/remote/Inquiry.js"

/** TypeSafe's Jev, or any server with its route. */
export class Jev extends Context.Tag("turnout/Jev")<
  Jev,
  {
    /** Answers every question in one call. The answers are typed by the questions. */
    readonly ask: <const Q extends Questions>(inquiry: Inquiry<Q>) => Effect.Effect<JevReply<Q>, CallError>
    /** The call that `ask` would make. */
    readonly preview: (inquiry: Inquiry) => Call
  }
>() {}
