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
import type { Usage } from "../../domain/classifier/remote/Reply.js"
import { type Size, sizeOf, TokenGauge } from "../../domain/classifier/remote/TokenGauge.js"
import { estimateTokens } from "../../domain/classifier/remote/wire.js"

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
  cost: number
}

interface Window {
  /** Milliseconds until a place is free, or 0 where `cost` fits now. What is over the limit goes alone. */
  readonly wait: (cost: number, now: number) => number
  readonly take: (place: Place) => void
  /** Changes what a place costs, if it is still taken. */
  readonly settle: (place: Place, cost: number) => void
}

/** One request, from when it is sent. */
interface Trip {
  readonly sentAt: number
  readonly allowanceMs: number
  readonly tokens: Place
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
    settle: (place: Place, cost: number): void => {
      if (places.includes(place)) total += cost - place.cost
      place.cost = cost
    },
  }
}

export interface Pacer {
  /** Sends a request once it fits both limits, first come first served. The reply's count replaces the reservation. */
  readonly pace: <A extends { readonly usage: Usage }, E>(
    payload: string,
    request: Effect.Effect<A, E>,
  ) => Effect.Effect<A, E>
  /** Holds every request back for as long as a server has asked. */
  readonly pause: (ms: number) => Effect.Effect<void>
}

export const makePacer = (requestsPerMinute: number, tokensPerSecond: number): Effect.Effect<Pacer> =>
  Effect.map(Effect.makeSemaphore(1), (queue) => {
    const requests = makeWindow(requestsPerMinute)
    const tokens = makeWindow(tokensPerSecond)
    const gauge = new TokenGauge()
    let pausedUntil = Number.NEGATIVE_INFINITY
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

    const shareOfSecond = (cost: number): number => Math.min(1, cost / tokensPerSecond) * 1000

    const admit = (size: Size): Effect.Effect<Trip> =>
      Effect.flatMap(Clock.currentTimeMillis, (now) => {
        const cost = gauge.reserve(size)
        const wait = Math.max(requests.wait(1, now), tokens.wait(cost, now), nextTurn - now, pausedUntil - now)
        // A reply may bring a place's end forward, so no sleep is long.
        if (wait > 0) return Effect.zipRight(Effect.sleep(Math.min(Math.ceil(wait), minuteMs / 2)), admit(size))
        const trip: Trip = {
          sentAt: now,
          allowanceMs: replies < warmUp.replies ? warmUp.allowanceMs : 0,
          tokens: { until: (later) => secondAfter(trip, later), cost },
        }
        tokens.take(trip.tokens)
        requests.take({ until: () => minuteAfter(trip), cost: 1 })
        nextTurn = Math.max(nextTurn, now - timerSlackMs) + shareOfSecond(cost)
        return Effect.succeed(trip)
      })

    /** `counted` is undefined where the request failed. */
    const replied = (trip: Trip, size: Size, counted: number | undefined): Effect.Effect<void> =>
      Effect.map(Clock.currentTimeMillis, (now) => {
        trip.repliedAt = now
        replies++
        if (counted === undefined) return
        fastestMs = Math.min(fastestMs, now - trip.sentAt)
        gauge.learn(size, counted)
        nextTurn += shareOfSecond(counted) - shareOfSecond(trip.tokens.cost)
        tokens.settle(trip.tokens, counted)
      })

    return {
      pace: (payload, request) => {
        const size = sizeOf(payload)
        return Effect.flatMap(queue.withPermits(1)(admit(size)), (trip) =>
          Effect.onExit(request, (exit) =>
            replied(
              trip,
              size,
              Exit.isSuccess(exit) ? exit.value.usage.input_tokens || estimateTokens(payload) : undefined,
            ),
          ),
        )
      },
      pause: (ms) =>
        Effect.map(Clock.currentTimeMillis, (now) => {
          pausedUntil = Math.max(pausedUntil, now + ms)
        }),
    }
  })
