/**
 * Answerers over a backend that replies in text. The cache keeps the text, and the answers are read from it at each
 * use. So a paid reply outlives any change to the questions that leaves the request as it was.
 */
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import { mapValues } from "../../domain/base/schema/Dictionary.js"
import { type AnswerPaths, readAnswers } from "../../domain/classifier/chat/readAnswers.js"
import { labelsOf } from "../../domain/classifier/Question.js"
import type { CallError } from "../../domain/classifier/remote/CallError.js"
import type { Inquiry } from "../../domain/classifier/remote/Inquiry.js"
import { type CachePolicy, isPinnedModel, Reply, TextReply } from "../../domain/classifier/remote/Reply.js"
import type { Asking } from "./Answerer.js"
import { type Filing, fromCache, notCached, withCache } from "./caching.js"
import type { ReplyCache } from "./ReplyCache.js"

/** What a replay needs to know of a backend: the call that it would make, and where the answers are in the reply. */
export interface TextFormat extends Pick<Asking<TextReply>, "preview"> {
  readonly paths: AnswerPaths | undefined
}

/** Format 1 kept the answers and not the text. They hold for as long as the text would be read in the same way. */
const AnswersOnly = Schema.Struct({ ...Reply.fields, readAs: Schema.optional(Schema.String) })

const Stored = Schema.Union(TextReply, AnswersOnly)
type Stored = typeof Stored.Type

const readingOf = ({ paths }: TextFormat, { questions }: Inquiry): string =>
  JSON.stringify([paths, mapValues(questions, (question) => labelsOf(question).toSorted())])

const filingOf = (format: TextFormat): Filing<Stored, typeof Stored.Encoded> => ({
  preview: format.preview,
  schema: Stored,
  format1: {
    preview: (inquiry) => ({
      ...format.preview(inquiry),
      reading: { paths: format.paths, questions: inquiry.questions },
    }),
    upgrade: (reply, inquiry) => ({ ...reply, readAs: readingOf(format, inquiry) }),
  },
})

const read = (format: TextFormat, stored: Stored, inquiry: Inquiry): Either.Either<Reply, CallError> => {
  if ("text" in stored) {
    const { text, ...facts } = stored
    return Either.map(readAnswers(text, inquiry.questions, format.paths), (answers) => ({ ...facts, answers }))
  }
  const { readAs, ...reply } = stored
  return readAs === readingOf(format, inquiry) ? Either.right(reply) : Either.left(notCached(format.preview(inquiry)))
}

/** Reads each reply of `ask` as answers. */
export const readingText = (format: TextFormat, ask: Asking<Stored>["ask"]): Asking<Reply> => ({
  preview: format.preview,
  ask: (inquiry) => Effect.flatMap(ask(inquiry), (stored) => read(format, stored, inquiry)),
})

/** As `readingText`, behind the cache. A stored reply that holds no answer is asked again. */
export const cachingText = (
  format: TextFormat,
  ask: Asking<TextReply>["ask"],
  policy: CachePolicy,
): Effect.Effect<Asking<Reply>, never, ReplyCache | Scope.Scope> =>
  withCache<Stored, typeof Stored.Encoded>(ask, filingOf(format), {
    fresh: policy.fresh,
    accepts: (stored, inquiry) => isPinnedModel(policy, stored) && Either.isRight(read(format, stored, inquiry)),
  }).pipe(Effect.map((cached) => readingText(format, cached.ask)))

export const replayingText = (format: TextFormat): Effect.Effect<Asking<Reply>, never, ReplyCache> =>
  Effect.map(fromCache(filingOf(format)), (replay) => readingText(format, replay.ask))
