/** The `http` backend: a team's own service. */
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { type Dictionary, mapValues } from "../../domain/base/schema/Dictionary.js"
import { CallError } from "../../domain/classifier/remote/CallError.js"
import type { CallPolicy } from "../../domain/classifier/remote/CallPolicy.js"
import type { Call, Inquiry } from "../../domain/classifier/remote/Inquiry.js"
import { noUsage, type TextReply } from "../../domain/classifier/remote/Reply.js"
import { SetupError } from "../../domain/classifier/remote/SetupError.js"
import { fillIn } from "../../domain/classifier/remote/template.js"
import { type Client, parseUrl, variable } from "./connection.js"
import { makeEndpoint } from "./endpoint.js"

export interface ServiceOptions extends CallPolicy {
  readonly url: string
  /** `${NAME}` in a value stands for that environment variable. */
  readonly headers?: Dictionary<string> | undefined
  /** JSON with `"{{column}}"` where a row's values go. Without it the state is sent. */
  readonly body?: unknown
}

const reference = /\$\{(\w+)\}/g

/** The value of each variable that the headers name. */
const readSecrets = (headers: Dictionary<string>): Effect.Effect<ReadonlyMap<string, string>, SetupError> =>
  Effect.gen(function* () {
    const secrets = new Map<string, string>()
    for (const [, setting = ""] of Object.values(headers).join().matchAll(reference)) {
      const value = yield* variable(setting)
      if (value === undefined) return yield* new SetupError({ setting, problem: "is not set, and headers needs it" })
      if (!/^[ -~]+$/.test(value)) {
        return yield* new SetupError({ setting, problem: "holds a line break or another character that no header may" })
      }
      secrets.set(setting, value)
    }
    return secrets
  })

/** A shorter value is no secret, and could well be a part of a label. */
const shortestSecret = 12

/** A service may echo its request's headers, and its reply goes into the cache. */
const withoutSecrets = (text: string, secrets: ReadonlyMap<string, string>): string =>
  [...secrets].reduce(
    (rest, [name, value]) => (value.length < shortestSecret ? rest : rest.replaceAll(value, name)),
    text,
  )

const isBareLabel = (text: string): boolean => /^[^\n<{[]+$/.test(text.trim())

export const serviceClient = (options: ServiceOptions): Effect.Effect<Client<Inquiry, TextReply>, SetupError> =>
  Effect.map(parseUrl(options.url, "url"), ({ href: url }) => {
    const { headers = {}, body } = options
    const preview = ({ state }: Inquiry): Call => ({
      url,
      body: body === undefined ? state : fillIn(body, state),
      settings: headers,
    })
    const connect = Effect.gen(function* () {
      const secrets = yield* readSecrets(headers)
      const post = yield* makeEndpoint({
        url,
        key: { name: [...secrets.keys()].join(" and ") || "headers", value: undefined },
        headers: mapValues(headers, (value) => value.replace(reference, (_, name: string) => secrets.get(name) ?? "")),
        policy: options,
      })
      const read = (json: unknown, text: string): Either.Either<Omit<TextReply, "ms">, CallError> =>
        json !== undefined || isBareLabel(text)
          ? Either.right({ model: null, text: withoutSecrets(text, secrets), usage: noUsage })
          : Either.left(new CallError({ fault: "malformed", detail: "the reply is neither JSON nor a label" }))
      return (inquiry: Inquiry) => post(preview(inquiry).body, read).pipe(Effect.withSpan("HttpService.ask"))
    })
    return { preview, connect }
  })
