import { expect, it } from "@effect/vitest"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as TestClock from "effect/TestClock"
import { CallError } from "../../../src/domain/classifier/remote/CallError.js"
import { outlastingRateLimits } from "../../../src/services/classifier/outlasting.js"

/** Five calls at once, to a server that answers one a second until its `quota` is used up. */
const compete = (status: number, quota: number) =>
  Effect.gen(function* () {
    const servedAt = new Set<number>()
    const serve = Effect.gen(function* () {
      const now = yield* Clock.currentTimeMillis
      if (servedAt.has(now) || servedAt.size === quota) {
        yield* Effect.sleep(100)
        return yield* new CallError({ fault: "unavailable", detail: "", status, retryAfterMs: 900 })
      }
      servedAt.add(now)
      return yield* Effect.delay(Effect.succeed("answer"), 50)
    })
    const { ask } = yield* outlastingRateLimits({ ask: () => serve, preview: () => ({ url: "", body: null }) })
    const calls = Array.from({ length: 5 }, () => Effect.isSuccess(ask({ state: "", questions: {} })))
    const all = yield* Effect.fork(Effect.all(calls, { concurrency: "unbounded" }))
    yield* TestClock.adjust("1 minute")
    return (yield* Fiber.join(all)).filter(Boolean).length
  })

it.effect.each([
  { status: 429, quota: 9, answered: 5 },
  { status: 429, quota: 3, answered: 3 },
  { status: 500, quota: 9, answered: 1 },
])("with $status and a quota of $quota, $answered of five calls are answered", ({ status, quota, answered }) =>
  Effect.map(compete(status, quota), (count) => expect(count).toBe(answered)),
)
