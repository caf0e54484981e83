import type * as HttpClient from "@effect/platform/HttpClient"
import * as Config from "effect/Config"
import * as Effect from "effect/Effect"
import * as Redacted from "effect/Redacted"
import type * as Scope from "effect/Scope"
import type { CallError } from "../../domain/classifier/remote/CallError.js"
import type { CallPolicy } from "../../domain/classifier/remote/CallPolicy.js"
import type { Call } from "../../domain/classifier/remote/Inquiry.js"
import { SetupError } from "../../domain/classifier/remote/SetupError.js"

/** A backend that is not connected yet. A replay needs only `preview`, and so no key. */
export interface Client<Request, Reply> {
  readonly preview: (request: Request) => Call
  /** Where the client can tell what will answer: replies name it, and a stored one that names another is stale. */
  readonly version?: string
  readonly connect: Effect.Effect<
    (request: Request) => Effect.Effect<Reply, CallError>,
    SetupError,
    HttpClient.HttpClient | Scope.Scope
  >
}

/** What every client takes. Whatever is left out comes from the variables that the maker's own SDK reads. */
export interface ClientOptions extends CallPolicy {
  readonly baseUrl?: string | undefined
  readonly apiKey?: Redacted.Redacted | undefined
  /** The variable that holds the key, in place of the usual one. */
  readonly apiKeyEnv?: string | undefined
  /** Fields for the request's body. They replace ours, and null takes one out. */
  readonly request?: Readonly<Record<string, unknown>> | undefined
}

/** A request's body with the user's own fields in it. */
export const withFields = (body: object, { request }: ClientOptions): object =>
  Object.fromEntries(Object.entries({ ...body, ...request }).filter(([, value]) => value !== null))

/** Where an API lives, and its SDK's variables. */
export interface Provider {
  readonly baseUrl: string
  /** What follows the base URL. */
  readonly route: string
  readonly baseUrlEnv: string
  readonly apiKeyEnv: string
}

export interface Key {
  /** Where it is from, for messages. */
  readonly name: string
  readonly value: Redacted.Redacted | undefined
}

/** A variable's value, trimmed. A blank one counts as unset. */
export const variable = (name: string): Effect.Effect<string | undefined> =>
  Config.string(name).pipe(
    Effect.map((value) => value.trim() || undefined),
    Effect.orElseSucceed(() => undefined),
  )

/** Base URLs are often given with the start of the route, or all of it, already on them. */
const withRoute = (path: string, route: string): string => {
  const start = [route, route.slice(0, route.lastIndexOf("/"))].find((part) => path.endsWith(part)) ?? ""
  return path + route.slice(start.length)
}

export const parseUrl = (text: string, setting: string): Effect.Effect<URL, SetupError> => {
  const url = URL.canParse(text) ? new URL(text) : undefined
  if (url === undefined || !["http:", "https:"].includes(url.protocol)) {
    return new SetupError({ setting, problem: "must be an address that starts with http:// or https://" })
  }
  return url.username || url.password
    ? new SetupError({ setting, problem: "must hold no password; keys belong in a variable" })
    : Effect.succeed(url)
}

/** The URL that calls go to. */
export const resolveUrl = (provider: Provider, options: ClientOptions): Effect.Effect<string, SetupError> =>
  Effect.gen(function* () {
    const text = options.baseUrl ?? (yield* variable(provider.baseUrlEnv)) ?? provider.baseUrl
    const url = yield* parseUrl(text, options.baseUrl === undefined ? provider.baseUrlEnv : "the base URL")
    return url.origin + withRoute(url.pathname.replace(/\/+$/, ""), provider.route) + url.search
  })

/**
 * The key for calls to `url`. It may be missing only where the server `mayBeKeyless` and is not the maker's own, and
 * the user named no variable for it.
 */
export const resolveKey = (
  provider: Provider,
  options: ClientOptions,
  url: string,
  mayBeKeyless: boolean,
): Effect.Effect<Key, SetupError> =>
  Effect.gen(function* () {
    const name = options.apiKey ? "apiKey" : (options.apiKeyEnv ?? provider.apiKeyEnv)
    const text = options.apiKey === undefined ? yield* variable(name) : Redacted.value(options.apiKey).trim()
    if (text === undefined) {
      const isMakers = url.startsWith(`${provider.baseUrl}/`)
      if (mayBeKeyless && !isMakers && options.apiKeyEnv === undefined) return { name, value: undefined }
      return yield* new SetupError({ setting: name, problem: "is not set; export the API key in it" })
    }
    if (!/^[\x21-\x7e]+$/.test(text)) {
      const problem = "holds a line break, a space or another character that no key has; copy the key again"
      return yield* new SetupError({ setting: name, problem })
    }
    return { name, value: Redacted.make(text) }
  })
