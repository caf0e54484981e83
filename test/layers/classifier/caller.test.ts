import { expect, it } from "@effect/vitest"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as TestClock from "effect/TestClock"
import { CallError } from "../../../src/domain/classifier/remote/CallError.js"
import { noUsage } from "../../../src/domain/classifier/remote/Reply.js"
import { makeCaller } from "../../../src/layers/classifier/caller.js"

const answer = { usage: noUsage }

/** Five calls at once with one retry each, to a server that answers one a second until its `quota` is used up. */
const compete = (status: number, quota: number) =>
  Effect.gen(function* () {
    const servedIn = new Set<number>()
    const serve = Effect.gen(function* () {
      const second = Math.floor((yield* Clock.currentTimeMillis) / 1000)
      if (servedIn.has(second) || servedIn.size === quota) {
        yield* Effect.sleep(100)
        return yield* new CallError({ fault: "unavailable", detail: "", status, retryAfterMs: 900 })
      }
      servedIn.add(second)
      return yield* Effect.delay(Effect.succeed(answer), 50)
    })
    const call = yield* makeCaller({ retries: 1 })
    const calls = Array.from({ length: 5 }, () => Effect.isSuccess(call("{}", serve)))
    const all = yield* Effect.fork(Effect.all(calls, { concurrency: "unbounded" }))
    yield* TestClock.adjust("1 minute")
    return (yield* Fiber.join(all)).filter(Boolean).length
  })

it.effect.each([
  { status: 429, quota: 9, answered: 5 },
  { status: 429, quota: 3, answered: 3 },
  { status: 500, quota: 9, answered: 2 },
])("with $status and a quota of $quota, $answered of five calls are answered", ({ status, quota, answered }) =>
  Effect.map(compete(status, quota), (count) => expect(count).toBe(answered)),
)

it.effect("the wait that a 429 asks for holds back the other calls too", () =>
  Effect.gen(function* () {
    const call = yield* makeCaller({ retries: 0 })
    yield* Effect.flip(call("{}", new CallError({ fault: "unavailable", detail: "", status: 429, retryAfterMs: 7000 })))
    const next = yield* Effect.fork(
      call(
        "{}",
        Effect.map(Clock.currentTimeMillis, (at) => ({ ...answer, at })),
      ),
    )
    yield* TestClock.adjust("1 minute")
    expect((yield* Fiber.join(next)).at).toBe(7000)
  }),
)
