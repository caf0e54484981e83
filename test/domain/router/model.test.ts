import { assert, describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as FastCheck from "effect/FastCheck"
import { guess } from "../../../src/domain/router/model/EmbeddedModel.js"
import { explain } from "../../../src/domain/router/model/explain.js"
import { defaultThreshold } from "../../../src/domain/router/model/Guess.js"
import { pipelineIds } from "../../../src/domain/router/routing/Pipeline.js"
import { readShipped } from "../../../src/layers/router/model/routeModelFile.js"

const model = Effect.runSync(readShipped)
const after = (assistant_message: string) => ({ user_message: "", assistant_message })

describe("the shipped model", () => {
  it.each([
    ["commit this and push it to the remote", "chat"],
    ["what is the difference between these two caches?", "chat"],
    ["這兩種快取有什麼差別？", "chat"],
    ["update the README with the new install steps", "docs-only"],
    ["把新的安装步骤补充到 README 里", "docs-only"],
    ["the export crashes with a TypeError when the list is empty, please fix", "quick-dev"],
    ["review this diff for bugs, don't change anything", "review-only"],
  ])("is sure that %j is %s", (prompt, pipeline) => {
    const found = guess(model, { prompt })
    expect(found.pipeline).toBe(pipeline)
    expect(found.confidence).toBeGreaterThanOrEqual(defaultThreshold)
  })

  it.each([
    ["yes, do it", "All green. Want me to commit and open a PR?", ["chat"]],
    ["yes, do it", "The guide still names the old flag. Want me to update the README?", ["docs-only"]],
    ["yes, do it", "The crash comes from a missing null check. Want me to fix it?", ["quick-dev", "fix"]],
    ["好", "測試都通過了。要我 commit 並 push 嗎？", ["chat"]],
    ["好", "文档里还是旧的参数。需要我更新 README 吗？", ["docs-only"]],
    ["好", "崩溃是因为少了判空。要我修复吗？", ["quick-dev", "fix"]],
  ])("gives %j after %j the route of the work on offer", (prompt, offer, routes) => {
    expect(routes).toContain(guess(model, { prompt, previousTurn: after(offer) }).pipeline)
  })

  it("finds the offer after a block of code whose start is out of reach", () => {
    const reply = `Here it is:\n\`\`\`\n${"retry(upload)\n".repeat(100)}\`\`\`\nWant me to update the README?`
    expect(guess(model, { prompt: "yes", previousTurn: after(reply) }).pipeline).toBe("docs-only")
  })

  it("lets a prompt's own request outweigh an offer", () => {
    const previousTurn = after("Want me to update the README too?")
    expect(guess(model, { prompt: "commit and push", previousTurn }).pipeline).toBe("chat")
  })

  it.each([
    ["Korean", "로그인 화면에 버튼을 추가해줘"],
    ["Japanese", "設定画面の保存処理を修正してください"],
    ["Russian", "добавь повтор запроса и сделай commit"],
    ["German", "Kannst du bitte die Anmeldung reparieren?"],
    ["Spanish", "¿puedes agregar un reintento a la subida?"],
    ["no language", "qwfp zxcv arst neio?"],
    ["nothing", " \n"],
  ])("is unsure of %s", (_, prompt) => {
    expect(guess(model, { prompt }).confidence).toBeLessThan(0.5)
  })

  it("reads a request at either end of 5 MB of log", () => {
    const log = "2026-01-01 12:00:00 INFO served /review/docs in 3 ms\n".repeat(100_000)
    const request = "add a section about this output to the README"
    expect(guess(model, { prompt: `${request}\n${log}` }).pipeline).toBe("docs-only")
    expect(guess(model, { prompt: `${log}${request}` }).pipeline).toBe("docs-only")
  })

  const text = FastCheck.oneof(FastCheck.string16bits(), FastCheck.string(), FastCheck.lorem())

  it.prop("ranks all pipelines for any text", [text, text], ([prompt, reply]) => {
    const { pipeline, confidence, ranking } = guess(model, { prompt, previousTurn: after(reply) })
    const confidences = ranking.map((candidate) => candidate.confidence)
    assert.sameMembers(
      ranking.map((candidate) => candidate.pipeline),
      [...pipelineIds],
    )
    assert.deepStrictEqual(ranking[0], { pipeline, confidence })
    assert.isTrue(confidences.every((each, at) => each >= 0 && each <= (confidences[at - 1] ?? 1)))
  })
})

describe("the words that weighed most", () => {
  it.each([
    [{ prompt: "put the install steps in the README" }, { text: "readme", from: "prompt" }],
    [{ prompt: "把安裝步驟放進文檔" }, { text: "文檔", from: "prompt" }],
    [
      { prompt: "yes", previousTurn: after("Want me to update the changelog?") },
      { text: "changelog", from: "previous-turn" },
    ],
  ])("for %j start with %j", (request, word) => {
    expect(explain(model, request)[0]).toMatchObject(word)
  })
})
