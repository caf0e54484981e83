import * as Schema from "effect/Schema"
import { CallError, type CallFault } from "./CallError.js"

/** A reply whose status is not 2xx. */
export interface Rejection {
  readonly status: number
  readonly headers: Readonly<Record<string, string>>
  readonly body: string
  readonly isJson: boolean
}

const carriesError = Schema.is(
  Schema.Struct({ error: Schema.Struct({ code: Schema.Int.pipe(Schema.between(400, 599)) }) }),
)

/** A gateway such as OpenRouter has sent its 200 by the time that the model fails, and puts the status in the body. */
export const realStatus = (status: number, json: unknown): number =>
  status === 200 && carriesError(json) ? json.error.code : status

const longestWaitMs = 60_000

/**
 * The wait that a reply asks for: `retry-after-ms`, else `Retry-After` in seconds or as a date, else the `retryDelay`
 * in the body, as Google sends it. A blank header asks for nothing, and like Jev's SDK we don't wait for over a minute.
 */
export const retryAfterMs = (
  { headers, body }: Pick<Rejection, "headers" | "body">,
  now: number,
): number | undefined => {
  const millis = headers["retry-after-ms"]?.trim() || Number.NaN
  const after = headers["retry-after"]?.trim() || "none"
  // A gateway passes Google's body on inside a string, with its quotes escaped.
  const delay = /retryDelay\\*"\s*:\s*\\*"([\d.]+)s/.exec(body)?.[1]
  return [Number(millis), Number(after) * 1000, Date.parse(after) - now, Number(delay) * 1000]
    .filter((wait) => wait >= 0)
    .slice(0, 1)
    .find((wait) => wait <= longestWaitMs)
}

const anyOf = (...phrases: ReadonlyArray<string>): RegExp => new RegExp(phrases.join("|"), "i")

const tooLong = anyOf(
  "max_tokens_exceeded",
  "context_length_exceeded",
  "exceed_context_size",
  "prompt is too long",
  "maximum context length",
)
const filtered = anyOf(
  "content[_ ]filter",
  "content_policy",
  "invalid_prompt",
  "data_inspection_failed",
  "flagged_input",
  "invalid unicode",
)
/** A spend limit comes as a 400 or a 429, and would pass for a fault of the row or for a rate limit. */
const noCredit = anyOf(
  "insufficient_quota",
  "billing_error",
  "credit balance is too low",
  "credit_balance_exhausted",
  "(spend|usage)_limit_(exceeded|reached)",
  "reached your specified (workspace )?API usage limits",
)
/** Some compatible servers turn a key down with a 400. */
const wrongKey = anyOf("API key not valid", "API_KEY_INVALID", "incorrect API key")
const unknownModel = anyOf("model_not_found", "(unknown|invalid|unsupported) model", "model not exist")

const diagnose = ({ status, body, isJson }: Rejection, keyName: string): readonly [CallFault, string] => {
  // A 422 echoes the state, in which any of the phrases above may stand.
  const says = (phrases: RegExp): boolean => status !== 422 && phrases.test(body)
  if (status === 403 && !isJson) return ["refused", "a firewall in front of the server blocked this request"]
  if ((status === 400 || status === 403) && says(filtered)) return ["refused", "the server's filter refused this text"]
  if (status === 401 || status === 403 || (status === 400 && says(wrongKey)))
    return ["unauthorized", `the server did not accept the key; check ${keyName}`]
  if (status === 402 || says(noCredit))
    return ["unauthorized", `the account of ${keyName} has no credit, or has reached its spend limit`]
  if (status === 429) return ["unavailable", "the server's rate limit was reached"]
  if (status === 408 || status === 409 || status >= 500) return ["unavailable", "the server failed or is overloaded"]
  if (status === 413 || says(tooLong)) return ["refused", "the request is too long for the model"]
  if (says(unknownModel)) return ["not-found", "the server doesn't know this model"]
  if (status === 404 || status === 405)
    return ["not-found", "no such route or model; check the address, and the model if you name one"]
  if (status < 400) return ["not-found", "the server redirects elsewhere; give its final address"]
  return ["invalid", "the server calls the request invalid; check its fields, and the model if you name one"]
}

/** Anthropic's and OpenAI's SDKs put this header before the status. */
const retryAdvice = new Map<string | undefined, boolean>([
  ["true", true],
  ["false", false],
])

/** What a failed reply means, by the error tables of Jev, Anthropic and OpenAI. `keyName` says where the key is from. */
export const statusError = (rejection: Rejection, keyName: string, now: number): CallError => {
  const [fault, detail] = diagnose(rejection, keyName)
  const { status, headers } = rejection
  const shouldRetry = retryAdvice.get(headers["x-should-retry"])
  return new CallError({ fault, detail, status, retryAfterMs: retryAfterMs(rejection, now), shouldRetry })
}
