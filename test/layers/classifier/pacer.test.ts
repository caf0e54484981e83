import { expect, it } from "@effect/vitest"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as FastCheck from "effect/FastCheck"
import * as Fiber from "effect/Fiber"
import * as TestClock from "effect/TestClock"
import { makePacer, type Pacer } from "../../../src/layers/classifier/pacer.js"

const admissionTimes = (pacer: Pacer, costs: ReadonlyArray<number>) =>
  Effect.gen(function* () {
    const start = yield* Clock.currentTimeMillis
    const admit = (cost: number) => pacer.pace(cost, Effect.zipLeft(Clock.currentTimeMillis, Effect.sleep(900)))
    const all = yield* Effect.fork(Effect.forEach(costs, admit, { concurrency: "unbounded" }))
    yield* TestClock.adjust("1 hour")
    return (yield* Fiber.join(all)).map((time) => time - start)
  })

it.effect("lets a minute's requests through at once, and the next a minute after their replies", () =>
  Effect.gen(function* () {
    const times = yield* admissionTimes(yield* makePacer(2, 1000), [1, 1, 1, 1, 1])
    expect(times).toEqual([0, 0, 60_900, 60_900, 121_800])
  }),
)

it.effect("spreads tokens over the second by the server's count, and lets an oversized request go alone", () =>
  Effect.gen(function* () {
    const pacer = yield* makePacer(100, 1000)
    yield* pacer.calibrate(100, 500)
    expect(yield* admissionTimes(pacer, [100, 100, 900, 100])).toEqual([0, 490, 1705, 2720])
  }),
)

it.effect.prop(
  "no window holds more than its limit",
  [FastCheck.array(FastCheck.integer({ min: 1, max: 1000 }), { maxLength: 20 })],
  ([costs]) =>
    Effect.gen(function* () {
      const times = yield* admissionTimes(yield* makePacer(7, 1000), costs)
      for (const start of times) {
        const within = (length: number) => costs.filter((_, i) => times[i] >= start && times[i] <= start + length)
        expect(within(60_000).length).toBeLessThanOrEqual(7)
        expect(within(1000).reduce((sum, cost) => sum + cost)).toBeLessThanOrEqual(1000)
      }
    }),
  { fastCheck: { numRuns: 20 } },
)

it.effect.each([
  { limit: 1000, replies: [900, 900, 960, 900], sent: [0, 1215, 2430, 3505] },
  { limit: 1000, replies: [900, 1300, 900], sent: [0, 1215, 2630] },
  { limit: 2000, replies: [100, 1100, 100, 100, 100], sent: [0, 490, 1215, 2430, 2920] },
])("the first requests and a late one keep their own tokens' place longer: $replies", ({ limit, replies, sent }) =>
  Effect.gen(function* () {
    const pacer = yield* makePacer(100, limit)
    const send = (ms: number) => pacer.pace(1000, Effect.zipLeft(Clock.currentTimeMillis, Effect.sleep(ms)))
    const all = yield* Effect.fork(Effect.forEach(replies, send, { concurrency: "unbounded" }))
    yield* TestClock.adjust("1 minute")
    expect(yield* Fiber.join(all)).toEqual(sent)
  }),
)
