import type * as Duration from "effect/Duration"

/** How a client calls its server. It is set once, on the client. */
export interface CallPolicy {
  /** For each attempt, the reply's body included. */
  readonly timeout?: Duration.DurationInput | undefined
  /** Further attempts after a rate limit, a server error, a broken connection or a timeout. */
  readonly retries?: number | undefined
  /** Attempts that may start in any 60 seconds, retries included. */
  readonly requestsPerMinute?: number | undefined
  /** Input tokens that may be sent in any second. */
  readonly tokensPerSecond?: number | undefined
}

/** The limits that TypeSafe publishes for Jev, and the timeout and retries of its SDK. */
export const defaultPolicy = {
  timeout: "10 seconds",
  retries: 2,
  requestsPerMinute: 1200,
  tokensPerSecond: 250_000,
} as const satisfies CallPolicy

/** A chat model may think for a good while, and a command may have a model to load. */
export const slowTimeout = "60 seconds"

export const maxReplyBytes = 8 * 2 ** 20
