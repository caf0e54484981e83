import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { CallError } from "../remote/CallError.js"
import { decodeReply, ModelName, Tokens } from "../remote/Reply.js"
import { cutOff, type Dialect, declined } from "./Chat.js"

const maybe = <A, I>(schema: Schema.Schema<A, I>): Schema.optional<Schema.NullOr<Schema.Schema<A, I>>> =>
  Schema.optional(Schema.NullOr(schema))

const ToolCall = Schema.Struct({
  function: maybe(Schema.Struct({ arguments: Schema.String })),
  custom: maybe(Schema.Struct({ input: Schema.String })),
})

const Part = Schema.Struct({ type: maybe(Schema.String), text: maybe(Schema.String) })

const Message = Schema.Struct({
  /** Some compatible servers send parts in place of a string. */
  content: maybe(Schema.Union(Schema.String, Schema.Array(Part))),
  refusal: maybe(Schema.String),
  tool_calls: maybe(Schema.Array(ToolCall)),
})

const decodeCompletion = decodeReply(
  Schema.Struct({
    model: maybe(ModelName),
    choices: Schema.NonEmptyArray(Schema.Struct({ message: maybe(Message), finish_reason: maybe(Schema.String) })),
    usage: maybe(Schema.Struct({ prompt_tokens: Tokens, completion_tokens: Tokens })),
  }),
  "the reply is not a chat completion",
)

const textOf = ({ content, tool_calls }: typeof Message.Type): string => {
  const calls = (tool_calls ?? []).flatMap((call) => call.function?.arguments ?? call.custom?.input ?? [])
  if (calls.length > 0) return calls.join("\n")
  if (typeof content === "string") return content
  return (content ?? []).map(({ type, text }) => (/think|reason/.test(type ?? "") ? "" : text)).join("")
}

/** How OpenRouter and DeepSeek end a reply that the server, and not the model, gave up on. */
const serverFaults: ReadonlyArray<unknown> = ["error", "insufficient_system_resource"]

/** `/chat/completions`. It sends no temperature and no token limit: reasoning models refuse the usual fields. */
export const openai: Dialect = {
  body: (model, { system, user, schema }) => ({
    model,
    messages: [
      { role: "system", content: system },
      { role: "user", content: user },
    ],
    ...(schema && { response_format: { type: "json_schema", json_schema: { name: "answers", strict: true, schema } } }),
  }),
  read: (json) =>
    Either.flatMap(decodeCompletion(json), ({ model, usage, choices: [{ message, finish_reason }] }) => {
      if (message?.refusal || finish_reason === "content_filter") return Either.left(declined())
      if (finish_reason === "length") return Either.left(cutOff("max_completion_tokens (or max_tokens)"))
      if (serverFaults.includes(finish_reason)) {
        return Either.left(
          new CallError({ fault: "unavailable", detail: "the server failed in the middle of its reply" }),
        )
      }
      return Either.right({
        model: model ?? null,
        text: textOf(message ?? {}),
        usage: { input_tokens: usage?.prompt_tokens ?? null, output_tokens: usage?.completion_tokens ?? null },
      })
    }),
}
