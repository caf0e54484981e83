import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { ChatRequest, Completion } from "../../domain/classifier/chat/Chat.js"
import type { CallError } from "../../domain/classifier/remote/CallError.js"
import type { Call } from "../../domain/classifier/remote/Inquiry.js"

/** One chat model. A refusal and a cut-off reply are failures, so a completion is always whole. */
export class ChatModel extends Context.Tag("turnout/ChatModel")<
  ChatModel,
  {
    readonly complete: (request: ChatRequest) => Effect.Effect<Completion & { readonly ms: number }, CallError>
    /** The call that `complete` would make. */
    readonly preview: (request: ChatRequest) => Call
  }
>() {}
