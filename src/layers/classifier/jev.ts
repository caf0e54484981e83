import type * as HttpClient from "@effect/platform/HttpClient"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { type JevReply, StoredJevReply } from "../../domain/classifier/jev/JevReply.js"
import { readReply } from "../../domain/classifier/jev/readReply.js"
import type { Call, Inquiry } from "../../domain/classifier/remote/Inquiry.js"
import { serverVariables } from "../../domain/classifier/remote/RemoteBackend.js"
import { type CachePolicy, isPinnedModel } from "../../domain/classifier/remote/Reply.js"
import type { SetupError } from "../../domain/classifier/remote/SetupError.js"
import type { Asking } from "../../services/classifier/Answerer.js"
import { fromCache, withCache } from "../../services/classifier/caching.js"
import { Jev } from "../../services/classifier/Jev.js"
import type { ReplyCache } from "../../services/classifier/ReplyCache.js"
import { type ClientOptions, type Provider, resolveKey, resolveUrl, variable, withFields } from "./connection.js"
import { makeEndpoint } from "./endpoint.js"

export interface JevOptions extends ClientOptions {
  /** Else `TYPESAFE_DEFAULT_MODEL`, else `jev-latest`. */
  readonly model?: string | undefined
}

const typesafe: Provider = {
  baseUrl: "https://api.typesafe.ai",
  route: "/v1/systemone",
  baseUrlEnv: serverVariables.jev,
  apiKeyEnv: "TYPESAFE_API_KEY",
}

const locate = (
  options: JevOptions,
): Effect.Effect<{ readonly url: string } & Pick<Jev["Type"], "preview">, SetupError> =>
  Effect.gen(function* () {
    const url = yield* resolveUrl(typesafe, options)
    const model = options.model ?? (yield* variable("TYPESAFE_DEFAULT_MODEL")) ?? "jev-latest"
    return {
      url,
      preview: ({ state, questions }: Inquiry): Call => ({
        url,
        body: withFields({ model, state, questions }, options),
      }),
    }
  })

/** `readReply` has held each answer against its question, which is more than the compiler can follow. */
const typedByQuestions = (asking: Asking<typeof JevReply.Type>): Jev["Type"] => asking as Jev["Type"]

/** Calls Jev. A server that `baseUrl` names, such as Ollama, may go without a key. */
export const layerLive = (options: JevOptions = {}): Layer.Layer<Jev, SetupError, HttpClient.HttpClient> =>
  Layer.effect(
    Jev,
    Effect.gen(function* () {
      const { url, preview } = yield* locate(options)
      const key = yield* resolveKey(typesafe, options, url, options.baseUrl !== undefined)
      const post = yield* makeEndpoint({ url, key, policy: options })
      return typedByQuestions({
        preview,
        ask: (inquiry) => post(preview(inquiry).body, readReply(inquiry.questions)).pipe(Effect.withSpan("Jev.ask")),
      })
    }),
  )

/** Puts a cache in front of the Jev that it is given. */
export const layerCachingWith = (policy: CachePolicy): Layer.Layer<Jev, never, Jev | ReplyCache> =>
  Layer.scoped(
    Jev,
    Effect.gen(function* () {
      const { ask, preview } = yield* Jev
      const accepts = (reply: typeof JevReply.Type): boolean => isPinnedModel(policy, reply)
      return typedByQuestions(yield* withCache(ask, { preview, schema: StoredJevReply }, { ...policy, accepts }))
    }),
  )

/** As `layerCachingWith`, reusing every stored reply. */
export const layerCaching: Layer.Layer<Jev, never, Jev | ReplyCache> = layerCachingWith({})

/** Gives the replies that `layerCaching` stored for this server and model, with no network and no key. */
export const layerReplaying = (
  options: Pick<JevOptions, "baseUrl" | "model" | "request"> = {},
): Layer.Layer<Jev, SetupError, ReplyCache> =>
  Layer.effect(
    Jev,
    Effect.flatMap(locate(options), ({ preview }) =>
      Effect.map(fromCache({ preview, schema: StoredJevReply }), typedByQuestions),
    ),
  )
