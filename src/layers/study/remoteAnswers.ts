import type * as HttpClient from "@effect/platform/HttpClient"
import * as Context from "effect/Context"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { SetupError } from "../../domain/classifier/remote/SetupError.js"
import { modelOf, pinOf } from "../../domain/study/run/remoteModel.js"
import { Answerer } from "../../services/classifier/Answerer.js"
import type { ReplyCache } from "../../services/classifier/ReplyCache.js"
import { type Remote, RemoteAnswers } from "../../services/study/RemoteAnswers.js"
import * as AnswererLayers from "../classifier/answerer.js"
import * as ReplyCacheLayers from "../classifier/replyCache.js"

const optionsOf = ({ spec, limits, prompt }: Remote): AnswererLayers.RemoteOptions => {
  const policy = {
    timeout: limits.timeout_seconds && Duration.seconds(limits.timeout_seconds),
    retries: limits.retries,
    requestsPerMinute: limits.requests_per_minute,
    tokensPerSecond: limits.tokens_per_second,
  }
  if (spec.backend === "http" || spec.backend === "command") return { ...spec, ...policy }
  const client = { ...policy, model: modelOf(spec), baseUrl: spec.base_url, apiKeyEnv: spec.api_key_env }
  return spec.backend === "jev"
    ? { ...client, backend: spec.backend }
    : { ...client, backend: spec.backend, request: spec.request, answers: spec.answers, prompt }
}

/** Builds an Answerer for each remote backend that is opened. */
const layerOf = <R>(
  makesCalls: boolean,
  answererOf: (remote: Remote) => Layer.Layer<Answerer, SetupError, R>,
): Layer.Layer<RemoteAnswers, never, R> =>
  Layer.effect(
    RemoteAnswers,
    Effect.map(Effect.context<R>(), (context) => ({
      makesCalls,
      open: (remote) =>
        Layer.build(Layer.provide(answererOf(remote), Layer.succeedContext(context))).pipe(
          Effect.map(Context.get(Answerer)),
          Effect.withSpan("RemoteAnswers.open"),
        ),
    })),
  )

/** Calls for every answer, and keeps none. */
export const layerLive: Layer.Layer<RemoteAnswers, never, HttpClient.HttpClient> = layerOf(true, (remote) =>
  AnswererLayers.layerRemote(optionsOf(remote)),
)

export interface Options {
  /** Whether a backend is asked again what earlier runs stored. By default none is. */
  readonly fresh?: (remote: Remote) => boolean
}

/** Calls for the answers that the cache lacks, and keeps them. */
export const layerCaching = ({
  fresh,
}: Options = {}): Layer.Layer<RemoteAnswers, never, HttpClient.HttpClient | ReplyCache> =>
  layerOf(true, (remote) =>
    AnswererLayers.layerCaching(optionsOf(remote), { fresh: fresh?.(remote), pinnedModel: pinOf(remote.spec) }),
  )

/** Answers from the cache alone: it needs no key, and makes no call. A `fresh` backend finds the cache empty. */
export const layerReplaying = ({ fresh }: Options = {}): Layer.Layer<RemoteAnswers, never, ReplyCache> =>
  layerOf(false, (remote) => {
    const replaying = AnswererLayers.layerReplaying(optionsOf(remote))
    return fresh?.(remote) ? Layer.provide(replaying, ReplyCacheLayers.layerMemory) : replaying
  })
