import * as FetchHttpClient from "@effect/platform/FetchHttpClient"
import type * as HttpClient from "@effect/platform/HttpClient"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import type { Dispatcher, RequestInit } from "undici"
import { type Proxies, proxyFor, proxyVariables } from "../../domain/classifier/remote/proxy.js"
import { variable } from "./connection.js"

const firstSet = (names: ReadonlyArray<string>): Effect.Effect<string | undefined> =>
  Effect.map(Effect.forEach(names, variable), (values) => values.find((value) => value !== undefined))

export const namedProxies: Effect.Effect<Proxies> = Effect.all({
  http: firstSet(proxyVariables.http),
  https: firstSet(proxyVariables.https),
})

/** undici's fetch, since Node's own ignores proxies. It is loaded at the first call: many runs make none. */
const makeFetch: Effect.Effect<typeof fetch, never, Scope.Scope> = Effect.gen(function* () {
  const proxies = yield* namedProxies
  const noProxy = (yield* firstSet(["no_proxy", "NO_PROXY"])) ?? ""
  const agents = new Map<string, Dispatcher>()
  yield* Effect.addFinalizer(() => Effect.promise(() => Promise.all([...agents.values()].map((one) => one.destroy()))))

  return async (url, init) => {
    const { default: undici } = await import("undici")
    const proxy = proxyFor(new URL(String(url)), proxies) ?? ""
    // Many proxies tunnel to port 443 alone, so plain HTTP is forwarded. Timeouts are the caller's.
    const options = { noProxy, proxyTunnel: false, headersTimeout: 0, bodyTimeout: 0 }
    const dispatcher =
      agents.get(proxy) ?? new undici.EnvHttpProxyAgent({ ...options, httpProxy: proxy, httpsProxy: proxy })
    agents.set(proxy, dispatcher)
    // Node's types describe its own, older copy of undici.
    const request = { ...(init as unknown as RequestInit), dispatcher, redirect: "manual" } as const
    return (await undici.fetch(String(url), request)) as Response
  }
})

/**
 * An HttpClient that honours `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`. It follows no redirect, so that a key and a
 * state reach only the server that the user named.
 */
export const layerHttp: Layer.Layer<HttpClient.HttpClient> = Layer.provide(
  FetchHttpClient.layer,
  Layer.scoped(FetchHttpClient.Fetch, makeFetch),
)
