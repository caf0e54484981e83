import type * as HttpClient from "@effect/platform/HttpClient"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Layer from "effect/Layer"
import { mapValues } from "../../domain/base/schema/Dictionary.js"
import { chatRequest } from "../../domain/classifier/chat/prompt.js"
import { type AnswerPaths, readAnswers } from "../../domain/classifier/chat/readAnswers.js"
import { toAnswer } from "../../domain/classifier/jev/JevReply.js"
import type { SetupError } from "../../domain/classifier/remote/SetupError.js"
import { Answerer } from "../../services/classifier/Answerer.js"
import { ChatModel } from "../../services/classifier/ChatModel.js"
import { Jev } from "../../services/classifier/Jev.js"
import * as ChatModelLayers from "./chatModel.js"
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
    Effect.map(ChatModel, (chat) => ({
      // Only the answers are cached, not the text, so what they are read with is a part of the call.
      preview: (inquiry) => ({
        ...chat.preview(chatRequest(inquiry, prompt)),
        reading: { paths, questions: inquiry.questions },
      }),
      ask: (inquiry) =>
        Effect.flatMap(chat.complete(chatRequest(inquiry, prompt)), ({ text, ...facts }) =>
          Either.map(readAnswers(text, inquiry.questions, paths), (answers) => ({ ...facts, answers })),
        ),
    })),
  )

export type RemoteOptions =
  | ({ readonly backend: "jev" } & JevLayers.JevOptions)
  | ({ readonly backend: "anthropic" | "openai" } & ChatModelLayers.ChatOptions & PromptOptions)

/** An Answerer over whichever of the three APIs the options name. */
export const layerRemote = (options: RemoteOptions): Layer.Layer<Answerer, SetupError, HttpClient.HttpClient> => {
  switch (options.backend) {
    case "jev":
      return Layer.provide(layerJev, JevLayers.layerLive(options))
    case "anthropic":
      return Layer.provide(layerChat(options), ChatModelLayers.layerAnthropic(options))
    case "openai":
      return Layer.provide(layerChat(options), ChatModelLayers.layerOpenAi(options))
  }
}
