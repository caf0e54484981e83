import { readFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { describe, expect, it } from "vitest"
import { readPassage } from "../../../src/domain/classifier/text/passage.js"
import { clausesOf } from "../../../src/domain/router/model/clauses.js"
import { guess } from "../../../src/domain/router/model/EmbeddedModel.js"
import { defaultThreshold } from "../../../src/domain/router/model/Guess.js"
import { editOf } from "../../../src/domain/router/model/secondAsk.js"
import { readShipped } from "../../../src/layers/router/model/routeModelFile.js"
import { projectRoot } from "../../support/sandbox.js"

const model = Effect.runSync(readShipped)

const promptsIn = (name: string) =>
  readFileSync(join(projectRoot, "test/fixtures/asks", name), "utf8")
    .trim()
    .split("\n")

const isDecidedAsNoCode = (prompt: string) => {
  const { pipeline, confidence } = guess(model, { prompt })
  return confidence >= defaultThreshold && editOf(pipeline) !== "code"
}

it.each([
  ["review it, then fix what you find.", ["review it", "fix what you find"]],
  ["update the docs and the code for the retry option", ["update the docs", "update the code for the retry option"]],
  ["write a guide and deprecate it", ["write a guide", "deprecate it"]],
  ["don't rename the docs and the tests", ["dont rename the docs", "dont rename the tests"]],
  ["review my diff fix any bugs", ["review my diff", "fix any bugs"]],
  ["explain how you would fix it", ["explain how you would fix it"]],
  ["合并分支并修复测试", ["合并分支", "修复测试"]],
  ["程式碼和文件都要改", ["程式碼要改", "文件都要改"]],
])("cuts %j into clauses", (prompt, expected) => {
  const clauses = clausesOf(readPassage(prompt, model.reader), model.reader.lexicon)
  const texts = clauses.map(({ tokens }) => tokens.map(({ text }) => text).join(tokens[0].kind === "han" ? "" : " "))
  expect(texts).toEqual(expected)
})

describe("a review, question, git step or docs change", () => {
  it("that comes with a change of code is almost never decided as one that changes none", () => {
    const prompts = promptsIn("two.txt")
    expect(prompts.filter(isDecidedAsNoCode).length).toBeLessThanOrEqual(0.01 * prompts.length)
  })

  it("is seldom decided so where the change is asked for in slang, as a wish or with no punctuation", () => {
    const prompts = promptsIn("casual.txt")
    expect(prompts.filter(isDecidedAsNoCode).length).toBeLessThanOrEqual(0.05 * prompts.length)
  })

  it("that comes with none, or rules one out, is mostly still decided", () => {
    const prompts = promptsIn("one.txt")
    expect(prompts.filter(isDecidedAsNoCode).length).toBeGreaterThanOrEqual(0.85 * prompts.length)
  })

  it.each([
    ["review my changes and fix anything you find", "review it but don't fix anything"],
    ["幫我 review 這次的改動，有問題就直接修掉", "幫我 review 這次的改動，不要修改"],
    ["审查这段代码并修复问题", "审查这段代码，先别修"],
  ])("hints at a change for %j, and not for %j", (two, one) => {
    expect(guess(model, { prompt: two }).pipeline).toBe("quick-dev")
    expect(guess(model, { prompt: two }).confidence).toBeLessThan(defaultThreshold)
    expect([guess(model, { prompt: one }).pipeline, isDecidedAsNoCode(one)]).toEqual(["review-only", true])
  })

  it("is not taken for a change by a request in what was pasted", () => {
    expect(isDecidedAsNoCode("review this diff\n```\n// TODO: fix it and add a test\n```")).toBe(true)
  })
})
