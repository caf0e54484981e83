/** The rate limits and retries that every backend's calls go through. */
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import { type CallError, isTransient } from "../../domain/classifier/remote/CallError.js"
import { type CallPolicy, defaultPolicy } from "../../domain/classifier/remote/CallPolicy.js"
import type { Usage } from "../../domain/classifier/remote/Reply.js"
import { makePacer } from "./pacer.js"

/** Makes attempts to send a payload. `ms` is the time of the one that succeeded, with no waiting in it. */
export type Caller = <A extends { readonly usage: Usage }>(
  payload: string,
  attempt: Effect.Effect<A, CallError>,
) => Effect.Effect<A & { readonly ms: number }, CallError>

/** 500 ms, doubling up to 5 s, each shortened by up to a quarter; or as long as the server asks. */
const backoff: Schedule.Schedule<unknown, CallError> = Schedule.exponential("500 millis").pipe(
  Schedule.union(Schedule.spaced("5 seconds")),
  Schedule.jitteredWith({ min: 0.75, max: 1 }),
  Schedule.intersect(Schedule.identity<CallError>()),
  Schedule.modifyDelay(([, error], delay) => error.retryAfterMs ?? delay),
)

/** `atOnce` is how many attempts the backend can take side by side. */
export const makeCaller = (policy: CallPolicy, atOnce = Number.MAX_SAFE_INTEGER): Effect.Effect<Caller> =>
  Effect.gen(function* () {
    const retries = policy.retries ?? defaultPolicy.retries
    const slots = yield* Effect.makeSemaphore(atOnce)
    const pacer = yield* makePacer(
      policy.requestsPerMinute ?? defaultPolicy.requestsPerMinute,
      policy.tokensPerSecond ?? defaultPolicy.tokensPerSecond,
    )
    let answered = 0

    /**
     * Counts one call's failures against `retries`. A 429 starts the count again if another call was answered since
     * the last failure: the calls are then only taking turns at a limit below ours.
     */
    const makeRetryCount = (): ((error: CallError) => boolean) => {
      let [failures, answeredBefore] = [0, answered]
      return (error) => {
        failures = error.status === 429 && answered > answeredBefore ? 1 : failures + 1
        answeredBefore = answered
        return isTransient(error) && failures <= retries
      }
    }

    return (payload, attempt) =>
      Effect.suspend(() => {
        const timed = Effect.map(Effect.timed(attempt), ([took, reply]) => {
          answered++
          return { ...reply, ms: Math.round(Duration.toMillis(took)) }
        })
        return pacer.pace(payload, timed).pipe(
          Effect.tapError(({ status, retryAfterMs = 0 }) => (status === 429 ? pacer.pause(retryAfterMs) : Effect.void)),
          slots.withPermits(1),
          Effect.retry({ schedule: backoff, while: makeRetryCount() }),
        )
      })
  })
