import * as Context from "effect/Context"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { routerBackend } from "../../cli/study/routerBackend.js"
import type { FileError } from "../../domain/base/files/FileError.js"
import { InputError } from "../../domain/base/files/InputError.js"
import { Reply } from "../../domain/classifier/remote/Reply.js"
import type { SetupError } from "../../domain/classifier/remote/SetupError.js"
import { defaultSettings } from "../../domain/router/routing/Settings.js"
import type { RemoteSpec, RouterSpec } from "../../domain/study/file/BackendSpec.js"
import type { Study } from "../../domain/study/file/Study.js"
import type { Plan, Side } from "../../domain/study/run/Plan.js"
import { Answerer } from "../../services/classifier/Answerer.js"
import { caching, replaying } from "../../services/classifier/caching.js"
import { outlastingRateLimits } from "../../services/classifier/outlasting.js"
import type { Paths } from "../../services/router/Paths.js"
import type { Entrant } from "../../services/study/askAll.js"
import type { Backend } from "../../services/study/Backend.js"
import { columnBackend } from "../../services/study/backends/column.js"
import { localBackend } from "../../services/study/backends/local.js"
import { describeRemote, isFromAnother, modelOf } from "../../services/study/backends/remote.js"
import type { Trainer } from "../../services/study/Trainer.js"
import type { TableReader } from "../../services/tables/TableReader.js"
import { readSmallText } from "../base/disk.js"
import * as AnswererLayers from "../classifier/answerer.js"
import { layerHttp } from "../classifier/endpoint.js"
import * as ReplyCacheLayers from "../classifier/replyCache.js"
import * as RouterSettingsLayers from "../router/config/routerSettings.js"
import * as RouterLayers from "../router/router.js"

/** `replay` takes answers from the cache alone: it needs no key and makes no call. */
export type Mode = "live" | "replay"

type OpenError = InputError | FileError | SetupError

const remoteOptions = (
  spec: RemoteSpec,
  { limits }: Side,
  mode: Mode,
  prompt: string | undefined,
): AnswererLayers.RemoteOptions => {
  const client = {
    model: modelOf(spec),
    baseUrl: spec.base_url,
    apiKey: mode === "replay" ? null : undefined,
    apiKeyEnv: spec.api_key_env,
    timeout: limits.timeout_seconds && Duration.seconds(limits.timeout_seconds),
    retries: limits.retries,
    requestsPerMinute: limits.requests_per_minute,
    tokensPerSecond: limits.tokens_per_second,
  }
  return spec.backend === "jev"
    ? { ...client, backend: spec.backend }
    : { ...client, backend: spec.backend, request: spec.request, answers: spec.answers, prompt }
}

const readPrompt = (file: string): Effect.Effect<string, InputError | FileError> =>
  Effect.filterOrFail(
    readSmallText(file),
    (prompt) => prompt.trim() !== "",
    () => new InputError({ file, problem: "is empty; expected the production prompt" }),
  )

const openRemote = (
  study: Study,
  side: Side,
  spec: RemoteSpec,
  mode: Mode,
): Effect.Effect<Backend, OpenError, Scope.Scope> =>
  Effect.gen(function* () {
    const prompt = "prompt" in spec && spec.prompt !== undefined ? yield* readPrompt(spec.prompt) : undefined
    const facts = describeRemote(study, side, spec, prompt)
    const services = yield* Layer.build(
      Layer.provide(AnswererLayers.layerRemote(remoteOptions(spec, side, mode, prompt)), layerHttp),
    )
    const answerer = Context.get(services, Answerer)
    const client = side.limits.retries === 0 ? answerer : yield* outlastingRateLimits(answerer)
    const { ask, preview } =
      mode === "live"
        ? yield* caching(client, Reply, (reply) => !isFromAnother(facts, reply)).pipe(
            Effect.provide(ReplyCacheLayers.layerFolder(study.cache)),
          )
        : yield* replaying(client, Reply).pipe(Effect.provide(ReplyCacheLayers.layerFolderReadOnly(study.cache)))
    return { ...facts, makesCalls: mode === "live", preview, answer: ask }
  })

/** The router with its default settings: no remote layer, no stats of the past, and nothing stored. */
const openRouter = (
  study: Study,
  { strategy = defaultSettings.strategy }: RouterSpec,
): Effect.Effect<Backend, InputError, Paths> =>
  Effect.provide(
    routerBackend(study, strategy),
    Layer.provide(RouterLayers.layerMemory(), RouterSettingsLayers.layer({ strategy })),
  )

const open = (
  study: Study,
  side: Side,
  mode: Mode,
): Effect.Effect<Backend, OpenError, Scope.Scope | TableReader | Trainer | Paths> => {
  const { spec } = side
  switch (spec.backend) {
    case "jev":
    case "anthropic":
    case "openai":
      return openRemote(study, side, spec, mode)
    case "column":
      return Effect.succeed(columnBackend(study, spec, side.passes[0]?.rows ?? []))
    case "router":
      return openRouter(study, spec)
    case "local":
      return localBackend(study, side, spec)
  }
}

/** Readies every backend of a plan and calls none, so a missing key or file is found before anything is paid for. */
export const openBackends = (
  { study, sides }: Plan,
  mode: Mode,
): Effect.Effect<ReadonlyArray<Entrant>, OpenError, Scope.Scope | TableReader | Trainer | Paths> =>
  Effect.forEach(sides, (side) => Effect.map(open(study, side, mode), (backend) => ({ side, backend })))
