import type * as HttpClient from "@effect/platform/HttpClient"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { mapValues } from "../../domain/base/schema/Dictionary.js"
import { chatRequest } from "../../domain/classifier/chat/prompt.js"
import type { AnswerPaths } from "../../domain/classifier/chat/readAnswers.js"
import { toAnswer } from "../../domain/classifier/jev/JevReply.js"
import type { Inquiry } from "../../domain/classifier/remote/Inquiry.js"
import type { CachePolicy, TextReply } from "../../domain/classifier/remote/Reply.js"
import type { SetupError } from "../../domain/classifier/remote/SetupError.js"
import { Answerer } from "../../services/classifier/Answerer.js"
import { ChatModel } from "../../services/classifier/ChatModel.js"
import { Jev } from "../../services/classifier/Jev.js"
import type { ReplyCache } from "../../services/classifier/ReplyCache.js"
import { cachingText, readingText, replayingText } from "../../services/classifier/textAnswers.js"
import { type ChatOptions, chatClient } from "./chatModel.js"
import { type CommandOptions, commandClient } from "./command.js"
import type { Client } from "./connection.js"
import { type ServiceOptions, serviceClient } from "./httpService.js"
import * as JevLayers from "./jev.js"

export const layerJev: Layer.Layer<Answerer, never, Jev> = Layer.effect(
  Answerer,
  Effect.map(Jev, (jev) => ({
    preview: jev.preview,
    ask: (inquiry) =>
      Effect.map(jev.ask(inquiry), (reply) => ({
        ...reply,
        answers: mapValues(reply.answers, toAnswer),
      })),
  })),
)

export interface PromptOptions {
  /** The system prompt, sent unchanged. Without it one is made from the questions. */
  readonly prompt?: string | undefined
  readonly answers?: AnswerPaths | undefined
}

export const layerChat = ({ prompt, answers: paths }: PromptOptions = {}): Layer.Layer<Answerer, never, ChatModel> =>
  Layer.effect(
    Answerer,
    Effect.map(ChatModel, (chat) =>
      readingText({ paths, preview: (inquiry) => chat.preview(chatRequest(inquiry, prompt)) }, (inquiry) =>
        chat.complete(chatRequest(inquiry, prompt)),
      ),
    ),
  )

/** The backends that reply in text. */
type TextOptions = Pick<PromptOptions, "answers"> &
  (
    | ({ readonly backend: "anthropic" | "openai" } & ChatOptions & PromptOptions)
    | ({ readonly backend: "http" } & ServiceOptions)
    | ({ readonly backend: "command" } & CommandOptions)
  )

export type RemoteOptions = ({ readonly backend: "jev" } & JevLayers.JevOptions) | TextOptions

const textClient = (options: TextOptions): Effect.Effect<Client<Inquiry, TextReply>, SetupError> => {
  if (options.backend === "http") return serviceClient(options)
  if (options.backend === "command") return commandClient(options)
  return Effect.map(chatClient(options.backend, options), ({ preview, connect }) => ({
    preview: (inquiry) => preview(chatRequest(inquiry, options.prompt)),
    connect: Effect.map(connect, (complete) => (inquiry) => complete(chatRequest(inquiry, options.prompt))),
  }))
}

/** An Answerer over whichever backend the options name. */
export const layerRemote = (options: RemoteOptions): Layer.Layer<Answerer, SetupError, HttpClient.HttpClient> =>
  options.backend === "jev"
    ? Layer.provide(layerJev, JevLayers.layerLive(options))
    : Layer.scoped(
        Answerer,
        Effect.gen(function* () {
          const { preview, connect } = yield* textClient(options)
          return readingText({ preview, paths: options.answers }, yield* connect)
        }),
      )

/** As `layerRemote`, but asks only what the cache lacks, and stores each reply. */
export const layerCaching = (
  options: RemoteOptions,
  policy: CachePolicy = {},
): Layer.Layer<Answerer, SetupError, HttpClient.HttpClient | ReplyCache> =>
  options.backend === "jev"
    ? layerJev.pipe(Layer.provide(JevLayers.layerCachingWith(policy)), Layer.provide(JevLayers.layerLive(options)))
    : Layer.scoped(
        Answerer,
        Effect.gen(function* () {
          const { preview, connect, version } = yield* textClient(options)
          const pinnedModel = version ?? policy.pinnedModel
          return yield* cachingText({ preview, paths: options.answers }, yield* connect, { ...policy, pinnedModel })
        }),
      )

/** Gives the replies that `layerCaching` stored for these options, with no network and no key. */
export const layerReplaying = (options: RemoteOptions): Layer.Layer<Answerer, SetupError, ReplyCache> =>
  options.backend === "jev"
    ? Layer.provide(layerJev, JevLayers.layerReplaying(options))
    : Layer.effect(
        Answerer,
        Effect.flatMap(textClient(options), ({ preview }) => replayingText({ preview, paths: options.answers })),
      )
