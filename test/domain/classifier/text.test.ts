import { assert, describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as FastCheck from "effect/FastCheck"
import { buildLexicon } from "../../../scripts/model/buildLexicon.js"
import { keyOf } from "../../../src/domain/base/hash.js"
import { indexKeys, rowOf } from "../../../src/domain/classifier/text/KeyIndex.js"
import { readPassage } from "../../../src/domain/classifier/text/passage.js"
import { readShipped } from "../../../src/layers/router/model/routeModelFile.js"

const { reader } = Effect.runSync(readShipped)
const keysIn = (text: string) => readPassage(text, reader).said.flatMap(({ tokens }) => tokens.map(({ key }) => key))

describe("a key index", () => {
  const key = FastCheck.integer({ min: 0, max: 2 ** 30 - 1 })

  it.prop("numbers its keys in rising order and finds no other", [FastCheck.uniqueArray(key), key], ([keys, other]) => {
    const index = indexKeys(Uint32Array.from(keys).sort())
    for (const [row, each] of keys.toSorted((a, b) => a - b).entries()) assert.strictEqual(rowOf(index, each), row)
    assert.strictEqual(rowOf(index, other) >= 0, keys.includes(other))
  })
})

describe("reading", () => {
  it.each([
    ["both Chinese scripts", "幫我檢查這個設定為什麼沒有生效？", "帮我检查这个设定为什么没有生效?"],
    ["letter case and width", "ＦＩＸ The Build", "fix the build"],
    ["either apostrophe, or none", "it doesn’t load", "it doesnt load"],
    ["markdown's emphasis", "**want me to** `commit`?", "want me to commit?"],
    ["the words in a path", "open @src/security/tdd-review/Full.tsx", "open lib/a.ts"],
    ["the words in a Windows path", "open C:\\review\\docs\\fix.py", "open lib/a.ts"],
    ["the words in a link", "see https://example.com/fix/the/bug?x=1", "see http://a.test"],
    ["the words in a name", "call run_security_review", "call fixTheBug"],
  ])("sees no difference in %s", (_, one, other) => {
    expect(keysIn(one)).toEqual(keysIn(other))
  })

  it("tells a document from a source file", () => {
    expect(keysIn("edit notes/plan.md")).not.toEqual(keysIn("edit notes/plan.ts"))
  })

  it.each([
    ["a fence", "```\nplease add a feature\n```"],
    ["a stack trace", "TypeError: x is not a function\n    at review (app.js:3:1)"],
    ["a terminal", "$ npm run docs\nnpm ERR! missing script"],
    ["CRLF lines of code", "if (broken) {\r\n    fix();\r\n}\r\n"],
  ])("sets %s apart from what was said", (_, paste) => {
    expect(keysIn(`what is this\n${paste}`)).toEqual(keysIn("what is this"))
    expect(readPassage(paste, reader).pasted).not.toHaveLength(0)
  })
})

describe("word classes", () => {
  const lexicon = buildLexicon("verb repair: fix, sort out, 修复\nnoun fault: bug\nsort: sort", reader.simplifier)
  const classesIn = (text: string) => readPassage(text, { ...reader, lexicon }).said.flatMap(({ classes }) => classes)

  it.each([
    ["fix the bugs", ["verb repair", "noun fault"]],
    ["請修復 bug", ["verb repair", "noun fault"]],
    ["sort out, then sort it", ["verb repair", "sort"]],
    ["I sorted out a prefix", ["verb repair-ed"]],
  ])("of %s are %j", (text, names) => {
    expect(classesIn(text)).toEqual(names.map((name) => keyOf(`<${name}>`)))
  })
})
