import * as Data from "effect/Data"

export const callFaults = [
  /** The key is wrong, lacks a right, or has no credit. */
  "unauthorized",
  /** No such route or model. */
  "not-found",
  /** The server calls the request wrong and doesn't say whether the state or the settings are to blame. */
  "invalid",
  /** The server won't take this state: it is too long, or a firewall or a safety filter dislikes it. */
  "refused",
  /** Nothing listens at the address. */
  "unreachable",
  /** A rate limit, a server error or a broken connection, still there after the retries. */
  "unavailable",
  "timeout",
  /** The reply is not what the API promises. */
  "malformed",
  /** A chat model ran out of tokens in the middle of its answer. */
  "cut-off",
  /** A chat model finished, and its text holds no valid answer. */
  "unusable",
  /** A command can't be started, never answers, or prints more than its answers. */
  "broken",
  /** Only stored answers may be used, and this one is not among them. */
  "not-cached",
  /** The cache can't be read or written. */
  "cache-failed",
] as const
export type CallFault = (typeof callFaults)[number]

/**
 * A call to a backend gave no answer. `detail` is always our own wording: a server's error body can echo
 * the state or the key, so none of it is kept.
 */
export class CallError extends Data.TaggedError("CallError")<{
  readonly fault: CallFault
  readonly detail: string
  readonly status?: number | undefined
  /** The wait that the server asked for. */
  readonly retryAfterMs?: number | undefined
  /** Whether the server says that another attempt is worth making, where it says so. */
  readonly shouldRetry?: boolean | undefined
}> {
  override get message(): string {
    return this.status === undefined ? this.detail : `HTTP ${this.status}: ${this.detail}`
  }
}

/** Whether the same call may well succeed in a moment. */
export const isTransient = ({ fault, shouldRetry }: CallError): boolean =>
  shouldRetry ?? (fault === "unavailable" || fault === "timeout" || fault === "unreachable")

/** Whether the service has seen this state and will give no answer to it, however often it is asked. */
export const isRefusal = ({ fault }: CallError): boolean =>
  fault === "refused" || fault === "invalid" || fault === "unusable"
