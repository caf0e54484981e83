/** One test for each scenario of the controller's specification, under the scenario's own name. */
import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as TestClock from "effect/TestClock"
import { pipelineIds } from "../../src/index.js"
import { conversation, layerRouter, stageOf, textOf } from "../support/conversation.js"

type Talk = Effect.Effect.Success<ReturnType<typeof conversation>>

const scenario = (name: string, play: (talk: Talk) => Effect.Effect<void, unknown>) =>
  it.effect(name, () => Effect.flatMap(conversation("claude"), play).pipe(Effect.provide(layerRouter())))

const complete = (talk: Talk) => Effect.zipRight(talk.type("[pipeline:fix] 改錯字"), talk.reply("[turnout: DEV pass]"))

describe("system source 快速返回", () => {
  scenario("stop hook reason 被系統回饋攔截", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("[pipeline:quick-dev] 修好登入")
      const reason = textOf(yield* talk.reply("[turnout: DEV pass]"))
      const before = yield* talk.session
      expect(yield* talk.type(reason)).toEqual({ output: null })
      expect(yield* talk.type("Stop hook feedback:\n[pipeline:full]")).toEqual({ output: null })
      expect(yield* talk.session).toBe(before)
    }),
  )
})

describe("新 systemMessage pipeline 選擇表", () => {
  scenario("一般 prompt 注入 systemMessage", (talk) =>
    Effect.gen(function* () {
      const table = textOf(yield* talk.type("幫我加上登入功能"))
      expect(table).toMatch(/^你是 Pipeline 路由器/)
      expect([...table.matchAll(/^\| ([a-z-]+) \| [A-Z-]/gm)].map(([, id]) => id)).toEqual(pipelineIds)
      expect(table).toMatch(/偏向使用 pipeline.*複合任務.*分解.*AskUserQuestion/s)
      expect(table).not.toContain("登入")
      expect(textOf(yield* talk.type("再加上登出"))).toBe(table)
      expect(yield* talk.status).toBe("IDLE")
    }),
  )

  scenario("systemMessage 表格中的 chat 選項", (talk) =>
    Effect.gen(function* () {
      expect(textOf(yield* talk.type("這是什麼"))).toMatch(
        /問答、研究、解釋、查詢與 trivial.*直接回答，不呼叫 pipeline/,
      )
    }),
  )

  scenario("systemMessage 引導 AskUserQuestion", (talk) =>
    Effect.gen(function* () {
      expect(textOf(yield* talk.type("處理一下"))).toContain("不確定時，用 AskUserQuestion 詢問使用者")
      expect(textOf(yield* talk.type("deal with it"))).toContain("When unsure, ask the user with AskUserQuestion")
    }),
  )
})

describe("COMPLETE 狀態處理", () => {
  scenario("COMPLETE + 顯式分類", (talk) =>
    Effect.gen(function* () {
      yield* complete(talk)
      expect(stageOf(yield* talk.type("[pipeline:docs-only]"))).toBe("DOCS")
      expect(yield* talk.session).toMatchObject({
        classification: { pipeline: "docs-only" },
        previousClassification: { pipeline: "fix" },
      })
    }),
  )

  scenario("COMPLETE + 非顯式分類", (talk) =>
    Effect.gen(function* () {
      yield* complete(talk)
      expect(textOf(yield* talk.type("接著做登出"))).toContain("你是 Pipeline 路由器")
      expect(yield* talk.session).toMatchObject({ state: { status: "IDLE" }, previousClassification: undefined })
    }),
  )
})

describe("CANCELLED 狀態處理", () => {
  scenario("CANCELLED + 非顯式", (talk) =>
    Effect.gen(function* () {
      expect((yield* talk.type("[pipeline:cancel]")).notice).toContain("until your next tag")
      expect(yield* talk.type("幫我加上登入功能")).toEqual({ output: null })
      expect(yield* talk.status).toBe("CANCELLED")
    }),
  )

  scenario("CANCELLED + 顯式", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("[pipeline:full]")
      yield* talk.type("[pipeline:cancel]")
      expect(stageOf(yield* talk.type("[pipeline:fix]"))).toBe("DEV")
      expect(yield* talk.session).toMatchObject({ state: { status: "ACTIVE" }, previousClassification: undefined })
    }),
  )
})

describe("ACTIVE 狀態處理", () => {
  scenario("ACTIVE + 非顯式", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("[pipeline:standard]")
      yield* TestClock.adjust("11 minutes")
      expect(yield* talk.type("幫我加上登入功能")).toEqual({ output: null })
      expect((yield* talk.session).state).toMatchObject({ status: "ACTIVE", run: { pipeline: "standard" } })
    }),
  )

  scenario("ACTIVE + 顯式", (talk) =>
    Effect.gen(function* () {
      yield* talk.type("[pipeline:quick-dev]")
      yield* talk.reply("[turnout: DEV pass]")
      expect(stageOf(yield* talk.type("[pipeline:quick-dev]"))).toBe("REVIEW")
      expect(stageOf(yield* talk.type("[pipeline:full]"))).toBe("PLAN")
    }),
  )
})
