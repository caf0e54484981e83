import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { CallError } from "../remote/CallError.js"
import { decodeReply, ModelName, Tokens, type Usage } from "../remote/Reply.js"
import { cutOff, type Dialect, declined } from "./Chat.js"

/** The API requires a limit. This one leaves room for a model that thinks first. */
const maxTokens = 4096

const Message = Schema.Struct({
  model: Schema.optional(ModelName),
  content: Schema.Array(
    Schema.Struct({
      type: Schema.String,
      text: Schema.optional(Schema.String),
      input: Schema.optional(Schema.Unknown),
    }),
  ),
  stop_reason: Schema.optional(Schema.NullOr(Schema.String)),
  usage: Schema.optional(
    Schema.Struct({
      input_tokens: Tokens,
      output_tokens: Tokens,
      cache_creation_input_tokens: Tokens,
      cache_read_input_tokens: Tokens,
    }),
  ),
})
type Message = typeof Message.Type

const decodeMessage = decodeReply(Message, "the reply is not a message of Anthropic's API")

/** Anthropic's `input_tokens` leaves out what went into or came from its prompt cache. */
const usageOf = ({ usage }: Message): Usage => ({
  input_tokens:
    usage?.input_tokens == null
      ? null
      : usage.input_tokens + (usage.cache_creation_input_tokens ?? 0) + (usage.cache_read_input_tokens ?? 0),
  output_tokens: usage?.output_tokens ?? null,
})

const textOf = ({ content }: Message): string => {
  const calls = content.filter((block) => block.type === "tool_use")
  if (calls.length > 0) return calls.map(({ input }) => JSON.stringify(input ?? {})).join("\n")
  return content.map((block) => (block.type === "text" ? block.text : "")).join("")
}

/** The Messages API. A refusal and a cut-off reply come with status 200, and only `stop_reason` tells them apart. */
export const anthropic: Dialect = {
  body: (model, { system, user, schema }) => ({
    model,
    max_tokens: maxTokens,
    system,
    messages: [{ role: "user", content: user }],
    ...(schema && { output_config: { format: { type: "json_schema", schema } } }),
  }),
  read: (json) =>
    Either.flatMap(decodeMessage(json), (message) => {
      switch (message.stop_reason) {
        case "refusal":
          return Either.left(declined())
        case "max_tokens":
          return Either.left(cutOff("max_tokens"))
        case "model_context_window_exceeded":
          return Either.left(new CallError({ fault: "refused", detail: "the request is too long for the model" }))
        case "schema_enforcement_failed":
        case "pause_turn": {
          // Its content may be a part of an answer. Anthropic's advice is to send the request again.
          const detail = `the model stopped short of a whole answer (${message.stop_reason})`
          return Either.left(new CallError({ fault: "malformed", detail, shouldRetry: true }))
        }
        default:
          return Either.right({ model: message.model ?? null, text: textOf(message), usage: usageOf(message) })
      }
    }),
}
