import * as HttpClient from "@effect/platform/HttpClient"
import type * as HttpClientError from "@effect/platform/HttpClientError"
import * as HttpClientRequest from "@effect/platform/HttpClientRequest"
import type * as HttpClientResponse from "@effect/platform/HttpClientResponse"
import * as Clock from "effect/Clock"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import type * as Either from "effect/Either"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Redacted from "effect/Redacted"
import * as Stream from "effect/Stream"
import { version } from "../../domain/base/version.js"
import { CallError } from "../../domain/classifier/remote/CallError.js"
import { type CallPolicy, defaultPolicy, maxReplyBytes } from "../../domain/classifier/remote/CallPolicy.js"
import { proxyFor } from "../../domain/classifier/remote/proxy.js"
import type { Usage } from "../../domain/classifier/remote/Reply.js"
import { realStatus, statusError } from "../../domain/classifier/remote/statusError.js"
import { parseJson, toJson } from "../../domain/classifier/remote/wire.js"
import { makeCaller } from "./caller.js"
import type { Key } from "./connection.js"
import { namedProxies } from "./httpClient.js"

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
  /** `json` is undefined where the text is no JSON. */
  read: (json: unknown, text: string) => Either.Either<A, CallError>,
) => Effect.Effect<A & { readonly ms: number }, CallError>

/** An error with its cause, that one's cause, and so on. */
const causesOf = (error: unknown): ReadonlyArray<unknown> =>
  Predicate.hasProperty(error, "cause") ? [error, ...causesOf(error.cause)] : [error]

/** The platform's error holds the request, key and all, so only a code or a proxy's status is taken from it. */
const transportError = (error: HttpClientError.HttpClientError, hint = ""): CallError => {
  const causes = causesOf(error.cause)
  const proxyStatus = /Proxy [\w ]+ \((\d+)\)/.exec(causes.join())?.[1]
  const [code = "no reason given"] = causes.flatMap((cause) =>
    Predicate.hasProperty(cause, "code") && Predicate.isString(cause.code) ? [cause.code] : [],
  )
  const reason = proxyStatus === undefined ? code : `the proxy answered ${proxyStatus}`
  const { origin } = new URL(error.request.url)
  return /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|CONNECT_TIMEOUT|CERT|SSL|SIGNATURE|INVALID_|proxy/.test(reason)
    ? new CallError({ fault: "unreachable", detail: `can't reach ${origin} (${reason})${hint}` })
    : new CallError({ fault: "unavailable", detail: `the connection to ${origin} broke (${reason})${hint}` })
}

/** A proxy that was set long ago is easily forgotten. Its address may hold a password, and is not shown. */
const proxyHint = (url: URL): Effect.Effect<string> =>
  Effect.map(namedProxies, (proxies) =>
    proxyFor(url, proxies) === undefined ? "" : "; a proxy is set, so check HTTPS_PROXY, HTTP_PROXY and NO_PROXY",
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
    const hint = yield* proxyHint(new URL(options.url))
    const call = yield* makeCaller(policy)
    const request = HttpClientRequest.post(options.url, {
      acceptJson: true,
      headers: { "user-agent": `turnout/${version}`, ...options.headers, ...authorization(options) },
    })

    const attempt = (payload: string): Effect.Effect<readonly [json: unknown, text: string], CallError> =>
      Effect.gen(function* () {
        const response = yield* client
          .execute(HttpClientRequest.bodyText(request, payload, "application/json"))
          .pipe(Effect.mapError((error) => transportError(error, hint)))
        const body = yield* readBody(response)
        const json = Option.getOrUndefined(parseJson(body))
        const status = realStatus(response.status, json)
        if (status >= 300) {
          const rejection = { status, headers: response.headers, body, isJson: json !== undefined }
          return yield* statusError(rejection, options.key.name, yield* Clock.currentTimeMillis)
        }
        return [json, body] as const
      }).pipe(
        Effect.timeoutFail({
          duration: timeout,
          onTimeout: () =>
            new CallError({ fault: "timeout", detail: `no reply in ${Duration.format(timeout)}${hint}` }),
        }),
      )

    return (body, read) => {
      const payload = toJson(body)
      return call(
        payload,
        Effect.flatMap(attempt(payload), (reply) => read(...reply)),
      )
    }
  })
