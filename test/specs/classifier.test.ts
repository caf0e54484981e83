/** One test for each scenario of the classifier's specification, under the scenario's own name. */
import { mkdirSync, writeFileSync } from "node:fs"
import { afterEach, beforeEach, describe, expect, it, vi } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as FastCheck from "effect/FastCheck"
import * as Layer from "effect/Layer"
import {
  Classifier,
  ClassifierLayers,
  FaultLogLayers,
  RemoteClassifier,
  RouterSettingsLayers,
  StatsStore,
  StatsStoreLayers,
} from "../../src/effect.js"
import { classify, classifyWithConfidence, getAdaptiveThreshold, pipelineIds } from "../../src/index.js"
import { thresholdOf } from "../../src/services/router/routing/tier.js"
import { type Sandbox, sandbox } from "../support/sandbox.js"

let box: Sandbox
beforeEach(() => {
  box = sandbox()
  vi.stubEnv("HOME", box.home)
})
afterEach(() => vi.unstubAllEnvs())

const rows = (count: number, layer: number, corrected: unknown) =>
  Array.from({ length: count }, () => ({ layer, corrected }))
const writeStats = (...parts: Array<Array<unknown>>) =>
  box.write("~/.claude/classifier-stats.json", JSON.stringify({ recentWindow: parts.flat() }))
const ruleOf = (prompt: string) => classifyWithConfidence(prompt).matchedRule

describe("classifyWithConfidence 回傳 matchedRule 欄位", () => {
  it("Layer 1 顯式覆寫", () => {
    expect(classifyWithConfidence("[pipeline:full] 這是什麼？")).toEqual({
      pipeline: "full",
      confidence: 1,
      source: "explicit",
      matchedRule: "explicit",
    })
  })
  it("Layer 2 強疑問信號", () => expect(ruleOf("這是什麼？")).toBe("strong-question"))
  it("Layer 2 Trivial 偵測", () => expect(ruleOf("做一個 hello world")).toBe("trivial"))
  it("Layer 2 弱探索信號", () => expect(ruleOf("看看這個檔案")).toBe("weak-explore"))
  it("Layer 2 動作關鍵字", () => {
    expect(["實作登入功能", "用 TDD 做", "寫測試", "重構模組", "修復當機", "改名"].map(ruleOf)).toEqual(
      ["feature", "tdd", "test", "refactor", "bugfix", "quickfix"].map((kind) => `action:${kind}`),
    )
  })
  it("Layer 2 預設分類", () => expect(ruleOf("嗯")).toBe("default"))

  it.effect("Layer 3 LLM 分類", () =>
    Effect.gen(function* () {
      const decision = yield* (yield* Classifier).classify({ prompt: "看看這個檔案" })
      expect(decision).toEqual({ pipeline: "review-only", confidence: 0.9, source: "llm", matchedRule: "weak-explore" })
    }).pipe(
      Effect.provide(
        Layer.provide(ClassifierLayers.layerRules, [
          Layer.succeed(RemoteClassifier, { pick: () => Effect.succeed({ pipeline: "review-only", confidence: 0.9 }) }),
          RouterSettingsLayers.layer({ remote: { backend: "jev" } }),
          StatsStoreLayers.layerMemory(),
          FaultLogLayers.layerMemory,
        ]),
      ),
    ),
  )

  it("向後相容", () => {
    const { matchedRule: _, ...rest } = classifyWithConfidence("重構模組")
    expect(rest).toEqual({ pipeline: "standard", confidence: 0.8, source: "regex" })
  })
})

describe("getAdaptiveThreshold 函式", () => {
  it("無 classifier-stats.json", () => expect(getAdaptiveThreshold()).toBe(0.7))

  it.each(['{"recentWindow": [', "", "null", '{"recentWindow": 5}', "\u0000\u0000"])("stats 檔案損壞: %j", (text) => {
    box.write("~/.claude/classifier-stats.json", text)
    expect(getAdaptiveThreshold()).toBe(0.7)
  })

  it("修正率低於 30%", () => {
    writeStats(rows(40, 2, true), rows(15, 2, true), rows(35, 2, false))
    expect(getAdaptiveThreshold()).toBe(0.7)
  })

  it("修正率超過 30%", () => {
    writeStats(rows(16, 2, true), rows(34, 2, false))
    expect(getAdaptiveThreshold()).toBe(0.5)
  })

  it("樣本不足", () => {
    writeStats(rows(9, 2, true))
    expect(getAdaptiveThreshold()).toBe(0.7)
  })

  it.effect("環境變數最高優先", () =>
    Effect.gen(function* () {
      writeStats(rows(20, 2, true))
      vi.stubEnv("VIBE_CLASSIFIER_THRESHOLD", "0.8")
      expect(getAdaptiveThreshold()).toBe(0.8)
      // Any use of this store dies.
      expect(yield* thresholdOf("rules")).toBe(0.8)
    }).pipe(
      Effect.provide([
        Layer.mock(StatsStore, {}),
        RouterSettingsLayers.layer({ thresholds: { rules: 0.8 } }),
        FaultLogLayers.layerMemory,
      ]),
    ),
  )

  it("修正率計算公式", () => {
    writeStats(rows(1, 2, true), rows(1, 2, false), rows(20, 1, false))
    expect(getAdaptiveThreshold()).toBe(0.5)
    writeStats(rows(20, 3, true), rows(5, 2, "true"))
    expect(getAdaptiveThreshold()).toBe(0.7)
    writeStats(rows(20, 1, true))
    expect(getAdaptiveThreshold()).toBe(0.7)
  })

  it("reads the file under CLAUDE_CONFIG_DIR, with a byte-order mark too", () => {
    mkdirSync(box.path("elsewhere"))
    writeFileSync(
      box.path("elsewhere/classifier-stats.json"),
      `\ufeff${JSON.stringify({ recentWindow: rows(10, 2, true) })}`,
    )
    vi.stubEnv("CLAUDE_CONFIG_DIR", box.path("elsewhere"))
    expect(getAdaptiveThreshold()).toBe(0.5)
  })
})

describe("classifyWithConfidence 閾值改用自適應", () => {
  it("預設行為不變", () => {
    expect(classifyWithConfidence("看看這個檔案")).toMatchObject({ confidence: 0.6, source: "pending-llm" })
    expect(classifyWithConfidence("嗯")).toMatchObject({ confidence: 0.7, source: "regex" })
  })

  it("自適應啟用後行為變化", () => {
    writeStats(rows(10, 2, true))
    expect(classifyWithConfidence("看看這個檔案")).toMatchObject({ confidence: 0.6, source: "regex" })
  })
})

describe("classify 內部加入 matchedRule 追蹤", () => {
  const taskTypes = ["research", "quickfix", "tdd", "test", "refactor", "feature", "bugfix"]

  it("classify 回傳值不變", () => {
    expect(["這是什麼？", "改名", "TDD", "寫測試", "重構", "實作登入", "修復"].map(classify)).toEqual(taskTypes)
  })

  it.prop(
    "no value makes the classifier throw",
    [FastCheck.oneof(FastCheck.string16bits(), FastCheck.anything())],
    ([prompt]) => {
      expect(taskTypes).toContain(classify(prompt as string))
      expect(pipelineIds).toContain(classifyWithConfidence(prompt as string).pipeline)
    },
    { fastCheck: { numRuns: 1000 } },
  )
})
