import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import * as TestClock from "effect/TestClock"
import { CallError } from "../../../src/domain/classifier/remote/CallError.js"
import { layerFolder, layerMemory } from "../../../src/layers/classifier/replyCache.js"
import { fromCache, withCache } from "../../../src/services/classifier/caching.js"
import { sandbox } from "../../support/sandbox.js"

const Numbered = Schema.Struct({ call: Schema.Number })
const question = (criteria) => ({ kind: { type: "choice", criteria } }) as const
const inquiry = { state: "hello", questions: question({ a: null, b: null }), sample: { id: "t1", repeat: 0 } }

const filing = { preview: ({ state, questions }) => ({ url: "here", body: { state, questions } }), schema: Numbered }

/** Numbers its calls, and fails the first ones with `faults`. */
const service = (...faults) => {
  let calls = 0
  return () =>
    Effect.suspend(() => {
      const fault = faults[calls++]
      return fault ? new CallError({ fault, detail: "no" }) : Effect.succeed({ call: calls })
    })
}

describe.each([
  ["memory", layerMemory],
  ["a folder", Layer.suspend(() => layerFolder(sandbox().path("cache")))],
])("in %s", (_, cache) => {
  it.scoped("an equal call is made once, and another turn, repeat or order of labels is another call", () =>
    Effect.gen(function* () {
      const { ask } = yield* withCache(service(), filing)
      const replies = yield* Effect.forEach(
        [
          inquiry,
          inquiry,
          { ...inquiry, sample: { id: "t2", repeat: 0 } },
          { ...inquiry, sample: { id: "t1", repeat: 1 } },
          { ...inquiry, questions: question({ b: null, a: null }) },
        ],
        ask,
      )
      expect(replies).toEqual([{ call: 1 }, { call: 1, cached: true }, { call: 2 }, { call: 3 }, { call: 4 }])
    }).pipe(Effect.provide(cache)),
  )

  it.scoped.each([
    { fault: "unavailable", replayed: "not-cached" },
    { fault: "refused", replayed: "refused" },
  ])("a call that was $fault replays as $replayed, and is made again", ({ fault, replayed }) =>
    Effect.gen(function* () {
      const flaky = service(fault)
      const [live, replay] = yield* Effect.all([withCache(flaky, filing), fromCache(filing)])
      expect(yield* Effect.flip(live.ask(inquiry))).toMatchObject({ fault })
      expect(yield* Effect.flip(replay.ask(inquiry))).toMatchObject({ fault: replayed })
      expect(yield* live.ask(inquiry)).toEqual({ call: 2 })
      expect(yield* replay.ask(inquiry)).toEqual({ call: 2, cached: true, cachedOn: "1970-01-01" })
    }).pipe(Effect.provide(cache)),
  )

  it.scoped("a fresh run asks each call once more, and later runs get its reply and its date", () =>
    Effect.gen(function* () {
      const counted = service()
      const run = (reuse) =>
        Effect.flatMap(withCache(counted, filing, reuse), ({ ask }) => Effect.forEach([inquiry, inquiry], ask))
      yield* run({})
      yield* TestClock.adjust("1 day")
      expect(yield* run({ fresh: true })).toEqual([{ call: 2 }, { call: 2, cached: true }])
      yield* TestClock.adjust("1 day")
      expect(yield* run({})).toContainEqual({ call: 2, cached: true, cachedOn: "1970-01-02" })
    }).pipe(Effect.provide(cache)),
  )

  it.scoped("callers at one time share a call, which outlives the first of them", () =>
    Effect.gen(function* () {
      const counted = service()
      const { ask } = yield* withCache(() => Effect.delay(counted(), "1 second"), filing)
      const [first, ...others] = yield* Effect.forEach([1, 2, 3], () => Effect.fork(ask(inquiry)))
      yield* TestClock.adjust("500 millis")
      yield* Fiber.interrupt(first)
      yield* TestClock.adjust("1 second")
      expect(yield* Fiber.joinAll(others)).toEqual([{ call: 1 }, { call: 1, cached: true }])
    }).pipe(Effect.provide(cache)),
  )
})
