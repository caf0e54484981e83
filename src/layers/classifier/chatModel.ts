import type * as HttpClient from "@effect/platform/HttpClient"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { anthropic } from "../../domain/classifier/chat/anthropic.js"
import type { ChatRequest, Dialect } from "../../domain/classifier/chat/Chat.js"
import { openai } from "../../domain/classifier/chat/openai.js"
import { slowTimeout } from "../../domain/classifier/remote/CallPolicy.js"
import type { Call } from "../../domain/classifier/remote/Inquiry.js"
import { serverVariables } from "../../domain/classifier/remote/RemoteBackend.js"
import type { TextReply } from "../../domain/classifier/remote/Reply.js"
import type { SetupError } from "../../domain/classifier/remote/SetupError.js"
import { ChatModel } from "../../services/classifier/ChatModel.js"
import { type Client, type ClientOptions, type Provider, resolveKey, resolveUrl, withFields } from "./connection.js"
import { type EndpointOptions, makeEndpoint } from "./endpoint.js"

export interface ChatOptions extends ClientOptions {
  readonly model: string
}

interface Api extends Provider, Pick<EndpointOptions, "keyHeader" | "headers"> {
  readonly dialect: Dialect
  /** Whether other people's servers speak it too, often with no key. */
  readonly hasKeylessServers: boolean
}

const apis: Readonly<Record<"anthropic" | "openai", Api>> = {
  anthropic: {
    dialect: anthropic,
    baseUrl: "https://api.anthropic.com",
    route: "/v1/messages",
    baseUrlEnv: serverVariables.anthropic,
    apiKeyEnv: "ANTHROPIC_API_KEY",
    keyHeader: "x-api-key",
    headers: { "anthropic-version": "2023-06-01" },
    hasKeylessServers: false,
  },
  openai: {
    dialect: openai,
    baseUrl: "https://api.openai.com/v1",
    route: "/chat/completions",
    baseUrlEnv: serverVariables.openai,
    apiKeyEnv: "OPENAI_API_KEY",
    hasKeylessServers: true,
  },
}

export const chatClient = (
  name: keyof typeof apis,
  options: ChatOptions,
): Effect.Effect<Client<ChatRequest, TextReply>, SetupError> =>
  Effect.gen(function* () {
    const api = apis[name]
    const url = yield* resolveUrl(api, options)
    const preview = (request: ChatRequest): Call => ({
      url,
      body: withFields(api.dialect.body(options.model, request), options),
    })
    const connect = Effect.gen(function* () {
      const key = yield* resolveKey(api, options, url, api.hasKeylessServers)
      const policy = { ...options, timeout: options.timeout ?? slowTimeout }
      const post = yield* makeEndpoint({ ...api, url, key, policy })
      return (request: ChatRequest) =>
        post(preview(request).body, api.dialect.read).pipe(Effect.withSpan("ChatModel.complete"))
    })
    return { preview, connect }
  })

type ChatLayer = (options: ChatOptions) => Layer.Layer<ChatModel, SetupError, HttpClient.HttpClient>

const layerFor =
  (name: keyof typeof apis): ChatLayer =>
  (options) =>
    Layer.scoped(
      ChatModel,
      Effect.flatMap(chatClient(name, options), ({ preview, connect }) =>
        Effect.map(connect, (complete) => ({ preview, complete })),
      ),
    )

/** Anthropic's Messages API, by `ANTHROPIC_API_KEY` and `ANTHROPIC_BASE_URL`. */
export const layerAnthropic: ChatLayer = layerFor("anthropic")

/** Any `/chat/completions` server, by `OPENAI_API_KEY` and `OPENAI_BASE_URL`. Only OpenAI's own must have a key. */
export const layerOpenAi: ChatLayer = layerFor("openai")
