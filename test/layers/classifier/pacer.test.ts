import { expect, it } from "@effect/vitest"
import * as Clock from "effect/Clock"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as FastCheck from "effect/FastCheck"
import { makePacer, type Pacer } from "../../../src/layers/classifier/pacer.js"

/** A request whose every byte is a token, and which the server counts at just what is reserved. */
const costing = (tokens: number, ms = 900) => ({ payload: "a".repeat(tokens - 300), tokens, ms })

/** Jumps to the next sleeper's time whenever every fiber waits. TestClock takes real milliseconds over each jump. */
const jumpingClock = (): Clock.Clock => {
  let now = 0
  const sleepers: Array<{ at: number; wake: () => void }> = []
  const jump = () => {
    const [next] = sleepers.sort((a, b) => a.at - b.at).splice(0, 1)
    now = next.at
    next.wake()
    if (sleepers.length > 0) setImmediate(jump)
    else running = false
  }
  let running = false
  const sleep = (duration) =>
    Effect.async<void>((resume) => {
      sleepers.push({ at: now + Duration.toMillis(duration), wake: () => resume(Effect.void) })
      if (!running) setImmediate(jump)
      running = true
    })
  return Object.assign(Clock.make(), { sleep, currentTimeMillis: Effect.sync(() => now) })
}

const sendingTimes = (pacer: Pacer, requests: ReadonlyArray<ReturnType<typeof costing>>) => {
  const send = ({ payload, tokens, ms }) =>
    Effect.zipLeft(Clock.currentTimeMillis, Effect.sleep(ms)).pipe(
      Effect.map((at) => ({ at, usage: { input_tokens: tokens, output_tokens: null } })),
      (request) => pacer.pace(payload, request),
      Effect.map(({ at }) => at),
    )
  return Effect.withClock(Effect.forEach(requests, send, { concurrency: 64 }), jumpingClock())
}

/** The most that was sent in any stretch of this length. `times` are in order. */
const mostWithin = (lengthMs: number, times: ReadonlyArray<number>, costs: ReadonlyArray<number>) => {
  let [first, sum, most] = [0, 0, 0]
  for (const [last, cost] of costs.entries()) {
    sum += cost
    while (times[last] - times[first] > lengthMs) sum -= costs[first++]
    most = Math.max(most, sum)
  }
  return most
}

it.effect("lets a minute's requests through at once, and the next a minute after their replies", () =>
  Effect.gen(function* () {
    const times = yield* sendingTimes(yield* makePacer(2, 1e6), Array(5).fill(costing(301)))
    expect(times).toEqual([0, 0, 60_900, 60_900, 121_800])
  }),
)

it.effect("spreads tokens over the second, and lets an oversized request go alone", () =>
  Effect.gen(function* () {
    const requests = [500, 500, 4500, 500].map((tokens) => costing(tokens))
    expect(yield* sendingTimes(yield* makePacer(100, 1000), requests)).toEqual([0, 490, 1705, 2720])
  }),
)

it.effect.prop(
  "no window holds more than its limit",
  [FastCheck.array(FastCheck.integer({ min: 301, max: 1000 }), { maxLength: 20 })],
  ([costs]) =>
    Effect.gen(function* () {
      const times = yield* sendingTimes(
        yield* makePacer(7, 1000),
        costs.map((tokens) => costing(tokens)),
      )
      expect(
        mostWithin(
          60_000,
          times,
          costs.map(() => 1),
        ),
      ).toBeLessThanOrEqual(7)
      expect(mostWithin(1000, times, costs)).toBeLessThanOrEqual(1000)
    }),
  { fastCheck: { numRuns: 20 } },
)

it.effect.each([
  { limit: 1000, replies: [900, 900, 960, 900], sent: [0, 1215, 2430, 3505] },
  { limit: 1000, replies: [900, 1300, 900], sent: [0, 1215, 2630] },
  { limit: 2000, replies: [100, 1100, 100, 100, 100], sent: [0, 490, 1215, 2430, 2920] },
])("the first requests and a late one keep their own tokens' place longer: $replies", ({ limit, replies, sent }) =>
  Effect.gen(function* () {
    const requests = replies.map((ms) => costing(1000, ms))
    expect(yield* sendingTimes(yield* makePacer(100, limit), requests)).toEqual(sent)
  }),
)

it.effect.each([1, 2.5])(
  "holds the limit, and stays near it, when English gives way to Chinese at %s tokens a character",
  (density) =>
    Effect.gen(function* () {
      const limit = 20_000
      const row = (english: number, chinese: number) => ({
        payload: "a".repeat(400 + english) + "字".repeat(chinese),
        tokens: Math.round(260 + (400 + english) / 4.5 + density * chinese),
        ms: 900,
      })
      const rows = [
        ...Array.from({ length: 2000 }, (_, index) => row(20 + ((index * 7) % 40), 0)),
        ...Array.from({ length: 2000 }, (_, index) => row(0, 300 + ((index * 37) % 400))),
      ]
      const times = yield* sendingTimes(yield* makePacer(1e6, limit), rows)
      const costs = rows.map(({ tokens }) => tokens)
      expect(mostWithin(1000, times, costs)).toBeLessThanOrEqual(limit)
      expect(costs.reduce((sum, cost) => sum + cost) / (times.at(-1) / 1000)).toBeGreaterThan(0.85 * limit)
    }),
)
