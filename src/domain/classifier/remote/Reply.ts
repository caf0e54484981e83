import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { Dictionary } from "../../base/schema/Dictionary.js"
import { Answer } from "../Answer.js"
import { CallError } from "./CallError.js"

/** A token count, which a server may leave out. */
export const Tokens = Schema.optionalWith(Schema.NullOr(Schema.NonNegativeInt), { default: () => null })

export const Usage = Schema.Struct({ input_tokens: Tokens, output_tokens: Tokens })
export type Usage = typeof Usage.Type

export const noUsage: Usage = { input_tokens: null, output_tokens: null }

export const ModelName = Schema.String.pipe(Schema.maxLength(200))

/** What every reply says of its call. */
export const callFacts = {
  usage: Usage,
  /** Of the real call, also where the reply is from a cache. */
  ms: Schema.NonNegative,
  /** Nothing was paid for this use of the reply. */
  cached: Schema.optional(Schema.Literal(true)),
  /** The day, in UTC, on which an earlier run stored it. Absent where this run asked. */
  cachedOn: Schema.optional(Schema.String),
}

/** Answers in one form, whether Jev or a chat model gave them. It holds none of a model's free text. */
export const Reply = Schema.Struct({
  /** The model that answered, which may not be the one asked for. */
  model: Schema.NullOr(ModelName),
  /** By question. The first question is always answered. */
  answers: Dictionary(Answer),
  ...callFacts,
})
export type Reply = typeof Reply.Type

/** A reply whose answers are still to be read from its text. */
export const TextReply = Schema.Struct({ model: Schema.NullOr(ModelName), text: Schema.String, ...callFacts })
export type TextReply = typeof TextReply.Type

/** Which stored replies are asked again. */
export interface CachePolicy {
  /** All that earlier runs stored. */
  readonly fresh?: boolean | undefined
  /** Those that name another model than this one. */
  readonly pinnedModel?: string | null | undefined
}

export const isPinnedModel = ({ pinnedModel }: CachePolicy, { model }: Pick<Reply, "model">): boolean =>
  pinnedModel == null || model === null || model === pinnedModel

/** Decodes a part of a server's reply. Schema's own message would quote the reply, so `detail` stands in for it. */
export const decodeReply = <A, I>(
  schema: Schema.Schema<A, I>,
  detail: string,
): ((json: unknown) => Either.Either<A, CallError>) => {
  const decode = Schema.decodeUnknownEither(schema)
  return (json) => Either.mapLeft(decode(json), () => new CallError({ fault: "malformed", detail }))
}
