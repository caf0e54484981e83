import * as FetchHttpClient from "@effect/platform/FetchHttpClient"
import * as HttpClient from "@effect/platform/HttpClient"
import type * as HttpClientError from "@effect/platform/HttpClientError"
import * as HttpClientRequest from "@effect/platform/HttpClientRequest"
import type * as HttpClientResponse from "@effect/platform/HttpClientResponse"
import * as Clock from "effect/Clock"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import type * as Either from "effect/Either"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Redacted from "effect/Redacted"
import * as Schedule from "effect/Schedule"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { version } from "../../domain/base/version.js"
import { CallError, isTransient } from "../../domain/classifier/remote/CallError.js"
import { type CallPolicy, defaultPolicy } from "../../domain/classifier/remote/CallPolicy.js"
import type { Usage } from "../../domain/classifier/remote/Reply.js"
import { realStatus, statusError } from "../../domain/classifier/remote/statusError.js"
import { estimateTokens, toJson } from "../../domain/classifier/remote/wire.js"
import { type Key, variable } from "./connection.js"
import { makePacer } from "./pacer.js"

/** An HttpClient that follows no redirect, so that a key and a state reach only the server that the user named. */
export const layerHttp: Layer.Layer<HttpClient.HttpClient> = FetchHttpClient.layer.pipe(
  Layer.provide(Layer.succeed(FetchHttpClient.RequestInit, { redirect: "manual" })),
)

const maxReplyBytes = 8 * 2 ** 20

export interface EndpointOptions {
  readonly url: string
  readonly key: Key
  /** The header that carries the bare key. Without one it is sent as a bearer token. */
  readonly keyHeader?: string
  readonly headers?: Readonly<Record<string, string>>
  readonly policy: CallPolicy
}

/** Posts JSON and reads the reply. `ms` is the time of the attempt that succeeded, with no waiting in it. */
export type Post = <A extends { readonly usage: Usage }>(
  body: unknown,
  read: (json: unknown) => Either.Either<A, CallError>,
) => Effect.Effect<A & { readonly ms: number }, CallError>

const parseJson = Schema.decodeUnknownOption(Schema.parseJson())

/** 500 ms, doubling up to 5 s, each shortened by up to a quarter; or as long as the server asks. */
const backoff: Schedule.Schedule<unknown, CallError> = Schedule.exponential("500 millis").pipe(
  Schedule.union(Schedule.spaced("5 seconds")),
  Schedule.jitteredWith({ min: 0.75, max: 1 }),
  Schedule.intersect(Schedule.identity<CallError>()),
  Schedule.modifyDelay(([, error], delay) => error.retryAfterMs ?? delay),
)

const systemCode = (cause: unknown): string | undefined => {
  if (Predicate.hasProperty(cause, "code") && Predicate.isString(cause.code)) return cause.code
  return Predicate.hasProperty(cause, "cause") ? systemCode(cause.cause) : undefined
}

/** The platform's error holds the request, key and all, so only the system's code is taken from it. */
const transportError = (error: HttpClientError.HttpClientError, hint = ""): CallError => {
  const code = systemCode(error.cause) ?? "no reason given"
  const { origin } = new URL(error.request.url)
  return /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|CONNECT_TIMEOUT|CERT|SSL/.test(code)
    ? new CallError({ fault: "unreachable", detail: `can't reach ${origin} (${code})${hint}` })
    : new CallError({ fault: "unavailable", detail: `the connection to ${origin} broke (${code})${hint}` })
}

/** Unlike curl and npm, Node's fetch goes past the user's proxy unless it is told not to. */
const proxyHint = (url: string): Effect.Effect<string> =>
  Effect.map(Effect.forEach(["HTTPS_PROXY", "https_proxy"], variable), (proxies) =>
    url.startsWith("https:") && proxies.some(Predicate.isString)
      ? "; HTTPS_PROXY is used only with NODE_USE_ENV_PROXY=1, from Node 22.21 on"
      : "",
  )

const readBody = (response: HttpClientResponse.HttpClientResponse): Effect.Effect<string, CallError> =>
  Effect.gen(function* () {
    const pieces: Array<Uint8Array> = []
    let size = 0
    yield* Stream.runForEachWhile(response.stream, (piece) => {
      pieces.push(piece)
      size += piece.length
      return Effect.succeed(size <= maxReplyBytes)
    }).pipe(Effect.catchAll((error) => (error.reason === "EmptyBody" ? Effect.void : transportError(error))))
    if (size > maxReplyBytes) return yield* new CallError({ fault: "malformed", detail: "the reply is over 8 MB" })
    return new TextDecoder().decode(Buffer.concat(pieces))
  })

const authorization = ({ key, keyHeader }: EndpointOptions): Readonly<Record<string, string>> => {
  if (key.value === undefined) return {}
  const secret = Redacted.value(key.value)
  return keyHeader === undefined ? { authorization: `Bearer ${secret}` } : { [keyHeader]: secret }
}

/** One URL behind a timeout, retries and rate limits, so that the clients built on it repeat none of them. */
export const makeEndpoint = (options: EndpointOptions): Effect.Effect<Post, never, HttpClient.HttpClient> =>
  Effect.gen(function* () {
    const { policy } = options
    const client = HttpClient.withTracerDisabledWhen(yield* HttpClient.HttpClient, () => true)
    const timeout = Duration.decode(policy.timeout ?? defaultPolicy.timeout)
    const hint = yield* proxyHint(options.url)
    const pacer = yield* makePacer(
      policy.requestsPerMinute ?? defaultPolicy.requestsPerMinute,
      policy.tokensPerSecond ?? defaultPolicy.tokensPerSecond,
    )
    const request = HttpClientRequest.post(options.url, {
      acceptJson: true,
      headers: { "user-agent": `turnout/${version}`, ...options.headers, ...authorization(options) },
    })

    const attempt = (payload: string): Effect.Effect<unknown, CallError> =>
      Effect.gen(function* () {
        const response = yield* client
          .execute(HttpClientRequest.bodyText(request, payload, "application/json"))
          .pipe(Effect.mapError((error) => transportError(error, hint)))
        const body = yield* readBody(response)
        const json = parseJson(body)
        const status = realStatus(response.status, Option.getOrUndefined(json))
        if (status >= 300) {
          const rejection = { status, headers: response.headers, body, isJson: Option.isSome(json) }
          return yield* statusError(rejection, options.key.name, yield* Clock.currentTimeMillis)
        }
        if (Option.isNone(json)) return yield* new CallError({ fault: "malformed", detail: "the reply is not JSON" })
        return json.value
      }).pipe(
        Effect.timeoutFail({
          duration: timeout,
          onTimeout: () =>
            new CallError({ fault: "timeout", detail: `no reply in ${Duration.format(timeout)}${hint}` }),
        }),
      )

    return (body, read) =>
      Effect.gen(function* () {
        const payload = toJson(body)
        const estimate = estimateTokens(payload)
        const [took, reply] = yield* pacer
          .pace(estimate, Effect.timed(Effect.flatMap(attempt(payload), read)))
          .pipe(Effect.retry({ schedule: backoff, times: policy.retries ?? defaultPolicy.retries, while: isTransient }))
        if (reply.usage.input_tokens) yield* pacer.calibrate(estimate, reply.usage.input_tokens)
        return { ...reply, ms: Math.round(Duration.toMillis(took)) }
      })
  })
