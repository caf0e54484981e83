/**
 * Sliding-window limits. Effect's RateLimiter won't do: its bucket lets twice the limit through in the first window,
 * and refills at most a thousand tokens a second.
 */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"

/** Requests don't all take equally long to reach the server, so our second and minute are this much longer than its. */
const stretch = 1.025
const secondMs = Math.round(1000 * stretch)
/** A timer that fires this late costs the next request no time. */
const timerSlackMs = 10

const makeWindow = (limit: number, lengthMs: number) => {
  const spent: Array<{ readonly until: number; readonly cost: number }> = []
  let total = 0
  return {
    /** Milliseconds until the next look, or 0 where `cost` fits now. What is over the whole limit goes alone. */
    wait: (cost: number, now: number): number => {
      while (spent[0] !== undefined && spent[0].until <= now) total -= spent.shift()?.cost ?? 0
      return spent[0] === undefined || total + cost <= limit ? 0 : spent[0].until - now
    },
    spend: (cost: number, now: number): void => {
      spent.push({ until: now + lengthMs, cost })
      total += cost
    },
  }
}

export interface Pacer {
  /** Waits, first come first served, until a request of about this many tokens fits both limits. */
  readonly admit: (estimatedTokens: number) => Effect.Effect<void>
  /** Corrects later estimates by the server's own count. */
  readonly calibrate: (estimatedTokens: number, countedTokens: number) => Effect.Effect<void>
}

export const makePacer = (requestsPerMinute: number, tokensPerSecond: number): Effect.Effect<Pacer> =>
  Effect.map(Effect.makeSemaphore(1), (queue) => {
    const requests = makeWindow(requestsPerMinute, 60 * secondMs)
    const tokens = makeWindow(tokensPerSecond, secondMs)
    const seen = { estimated: 0, counted: 0 }
    // A second's tokens are also spread over it: sent in bursts, one delayed burst would land on the next.
    let nextTurn = Number.NEGATIVE_INFINITY

    const admit = (estimate: number): Effect.Effect<void> =>
      Effect.flatMap(Clock.currentTimeMillis, (now) => {
        const cost = seen.estimated === 0 ? estimate : Math.ceil((estimate * seen.counted) / seen.estimated)
        const wait = Math.max(requests.wait(1, now), tokens.wait(cost, now), nextTurn - now)
        if (wait > 0) return Effect.zipRight(Effect.sleep(wait), admit(estimate))
        requests.spend(1, now)
        tokens.spend(cost, now)
        nextTurn = Math.max(nextTurn, now - timerSlackMs) + Math.min(1, cost / tokensPerSecond) * 1000
        return Effect.void
      })

    return {
      admit: (estimate) => queue.withPermits(1)(admit(estimate)),
      calibrate: (estimated, counted) =>
        Effect.sync(() => {
          seen.estimated += estimated
          seen.counted += counted
        }),
    }
  })
