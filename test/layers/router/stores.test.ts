/** One contract for each store, run against its file layer and its memory layer. */
import { readdirSync, utimesSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as TestClock from "effect/TestClock"
import { startRun } from "../../../src/domain/router/pipeline/Run.js"
import {
  FaultLog,
  FaultLogLayers,
  newSession,
  Paths,
  type Session,
  type SessionId,
  SessionStore,
  SessionStoreLayers,
  StatsStore,
  StatsStoreLayers,
} from "../../../src/effect.js"
import { foldersIn } from "../../../src/layers/router/folders.js"
import { sandbox } from "../../support/sandbox.js"

const onFiles = Layer.merge(SessionStoreLayers.layerFile, StatsStoreLayers.layerFile).pipe(
  Layer.provideMerge(FaultLogLayers.layerFile),
  Layer.provideMerge(Layer.sync(Paths, () => foldersIn(sandbox().env))),
)
const inMemory = Layer.mergeAll(
  SessionStoreLayers.layerMemory,
  StatsStoreLayers.layerMemory(),
  FaultLogLayers.layerMemory,
)

const [a, b] = ["a", "A .json 中"] as [SessionId, SessionId]
const active = { ...newSession, state: { status: "ACTIVE", run: startRun([], "fix", "user") } } as Session

describe.each([
  ["files", onFiles],
  ["memory", inMemory],
] as const)("over %s", (_, layer) => {
  const test = (name: string, body: Effect.Effect<void, unknown, SessionStore | StatsStore | FaultLog>) =>
    it.effect(name, () => Effect.provide(body, layer))

  test(
    "a session is new until it is changed, and apart from every other",
    Effect.gen(function* () {
      const store = yield* SessionStore
      yield* store.update(a, (session) => ({ session }))
      expect(yield* store.ids).toEqual([])
      expect(yield* store.update(b, () => ({ session: active, extra: 1 }))).toMatchObject({ extra: 1 })
      expect(yield* store.read(b)).toMatchObject(active)
      expect(yield* store.read(a)).toBe(newSession)
      expect(yield* store.ids).toEqual([b])
    }),
  )

  test(
    "the previous turn is kept apart from the state",
    Effect.gen(function* () {
      const store = yield* SessionStore
      const turn = { user_message: "為什麼", assistant_message: "因為" }
      yield* store.keepTurn(a, turn)
      yield* store.update(a, () => ({ session: active }))
      expect([yield* store.turn(a), yield* store.turn(b)]).toEqual([Option.some(turn), Option.none()])
    }),
  )

  test(
    "updates that overlap all take effect",
    Effect.gen(function* () {
      const [sessions, stats] = [yield* SessionStore, yield* StatsStore]
      const both = Effect.zip(
        sessions.update(a, (session) => ({ session: { ...session, blocks: session.blocks + 1 } })),
        stats.update("own", ({ recentWindow = [] }) => ({ recentWindow: [...recentWindow, 1] })),
      )
      yield* Effect.replicateEffect(both, 30, { concurrency: "unbounded" })
      expect((yield* sessions.read(a)).blocks).toBe(30)
      expect((yield* stats.read("own")).recentWindow).toHaveLength(30)
      expect(yield* stats.read("rules")).toEqual({})
    }),
  )

  test(
    "a sweep forgets sessions that are long over, and running ones much later",
    Effect.gen(function* () {
      const store = yield* SessionStore
      yield* TestClock.setTime(Date.now())
      yield* store.update(a, (session) => ({ session: { ...session, blocks: 1 } }))
      yield* store.keepTurn(a, { user_message: "x", assistant_message: "y" })
      yield* store.update(b, () => ({ session: active }))
      for (const [days, count] of [
        [13, 2],
        [2, 1],
        [80, 0],
      ] as const) {
        yield* TestClock.adjust(`${days} days`)
        yield* store.sweep
        expect(yield* store.ids).toHaveLength(count)
      }
      expect(yield* store.turn(a)).toEqual(Option.none())
    }),
  )

  test(
    "faults come back in order",
    Effect.gen(function* () {
      const log = yield* FaultLog
      yield* Effect.zip(log.record("state", "one\nline"), log.record("remote", "two"))
      expect(yield* log.recent).toMatchObject([
        { area: "state", message: "one\nline" },
        { area: "remote", message: "two" },
      ])
    }),
  )
})

it.effect("on disk, a sweep looks at the sessions only once a day", () =>
  Effect.gen(function* () {
    const store = yield* SessionStore
    const folder = join((yield* Paths).turnout, "sessions")
    yield* TestClock.setTime(Date.now())
    yield* store.sweep
    yield* store.keepTurn(a, { user_message: "x", assistant_message: "y" })
    utimesSync(join(folder, "a.turn.json"), 0, 0)
    yield* store.sweep
    expect(readdirSync(folder)).toEqual(["a.turn.json"])
  }).pipe(Effect.provide(onFiles)),
)

it.effect("on disk, the fault log stays small", () =>
  Effect.gen(function* () {
    const log = yield* FaultLog
    for (let index = 0; index < 1000; index++) yield* log.record("event", `${index} `.padEnd(5000, "x"))
    const faults = yield* log.recent
    expect(faults.length).toBeLessThan(220)
    expect(faults.at(-1)?.message).toMatch(/^999 /)
  }).pipe(Effect.provide(onFiles)),
)
