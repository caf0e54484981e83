/**
 * Sliding-window limits. Effect's RateLimiter won't do: its bucket lets twice the limit through in the first window,
 * and refills at most a thousand tokens a second.
 *
 * A server counts a request when it arrives, which is some time after it was sent and before its reply. So a request
 * keeps its place for a minute from the reply. A second is too short for that. There, a request whose reply is
 * later than the fastest so far may have arrived that much later, and keeps its place that much longer.
 */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import { clamp } from "effect/Number"
import { expectedCount, noCounts, withCount } from "../../domain/classifier/remote/TokenFit.js"

const minuteMs = 60_000
const secondMs = 1015
/** Beyond this, a late reply is put down to the server's own work. */
const longestDelayMs = 1000
/** The first burst opens its connections and is late as a whole, with no prompt reply yet to show it. */
const warmUp = { replies: 2, allowanceMs: 200 }
/** A request has arrived by then, however slow its reply. */
const longestTransitMs = 5000
/** A timer that fires this late costs the next request no time. */
const timerSlackMs = 10

interface Place {
  /** When the place is free, as far as is known at `now`. */
  readonly until: (now: number) => number
  readonly cost: number
}

interface Window {
  /** Milliseconds until a place is free, or 0 where `cost` fits now. What is over the limit goes alone. */
  readonly wait: (cost: number, now: number) => number
  readonly take: (place: Place) => void
}

interface Trip {
  readonly sentAt: number
  readonly allowanceMs: number
  repliedAt?: number
}

const makeWindow = (limit: number): Window => {
  let places: Array<Place> = []
  let total = 0
  return {
    wait: (cost: number, now: number): number => {
      while (places[0] !== undefined && places[0].until(now) <= now) total -= places.shift()?.cost ?? 0
      if (total + cost <= limit) return 0
      // A late reply keeps its own place, and not those of the requests after it.
      places = places.filter((place) => place.until(now) > now)
      total = places.reduce((sum, place) => sum + place.cost, 0)
      if (places.length === 0 || total + cost <= limit) return 0
      return places.reduce((soonest, place) => Math.min(soonest, place.until(now) - now), Number.POSITIVE_INFINITY)
    },
    take: (place: Place): void => {
      places.push(place)
      total += place.cost
    },
  }
}

export interface Pacer {
  /** Sends a request of about this many tokens once it fits both limits, first come first served. */
  readonly pace: <A, E>(estimatedTokens: number, request: Effect.Effect<A, E>) => Effect.Effect<A, E>
  /** Corrects later estimates by the server's own count. */
  readonly calibrate: (estimatedTokens: number, countedTokens: number) => Effect.Effect<void>
}

export const makePacer = (requestsPerMinute: number, tokensPerSecond: number): Effect.Effect<Pacer> =>
  Effect.map(Effect.makeSemaphore(1), (queue) => {
    const requests = makeWindow(requestsPerMinute)
    const tokens = makeWindow(tokensPerSecond)
    let fit = noCounts
    // A second's tokens are also spread over it: sent in bursts, one delayed burst would land on the next.
    let nextTurn = Number.NEGATIVE_INFINITY

    let replies = 0
    let fastestMs = Number.POSITIVE_INFINITY

    const minuteAfter = ({ sentAt, repliedAt = Number.POSITIVE_INFINITY }: Trip): number =>
      Math.min(repliedAt, sentAt + longestTransitMs) + minuteMs

    const secondAfter = ({ sentAt, allowanceMs, repliedAt }: Trip, now: number): number =>
      sentAt +
      secondMs +
      clamp((repliedAt ?? now) - sentAt - fastestMs, { minimum: allowanceMs, maximum: longestDelayMs })

    const admit = (estimate: number): Effect.Effect<Trip> =>
      Effect.flatMap(Clock.currentTimeMillis, (now) => {
        const cost = expectedCount(fit, estimate)
        const wait = Math.max(requests.wait(1, now), tokens.wait(cost, now), nextTurn - now)
        // A reply may bring a place's end forward, so no sleep is long.
        if (wait > 0) return Effect.zipRight(Effect.sleep(Math.min(wait, minuteMs / 2)), admit(estimate))
        const trip: Trip = { sentAt: now, allowanceMs: replies < warmUp.replies ? warmUp.allowanceMs : 0 }
        tokens.take({ until: (later) => secondAfter(trip, later), cost })
        requests.take({ until: () => minuteAfter(trip), cost: 1 })
        nextTurn = Math.max(nextTurn, now - timerSlackMs) + Math.min(1, cost / tokensPerSecond) * 1000
        return Effect.succeed(trip)
      })

    const replied = (trip: Trip, succeeded: boolean): Effect.Effect<void> =>
      Effect.map(Clock.currentTimeMillis, (now) => {
        trip.repliedAt = now
        replies++
        if (succeeded) fastestMs = Math.min(fastestMs, now - trip.sentAt)
      })

    return {
      pace: (estimate, request) =>
        Effect.flatMap(queue.withPermits(1)(admit(estimate)), (trip) =>
          Effect.onExit(request, (exit) => replied(trip, Exit.isSuccess(exit))),
        ),
      calibrate: (estimated, counted) =>
        Effect.sync(() => {
          fit = withCount(fit, estimated, counted)
        }),
    }
  })
