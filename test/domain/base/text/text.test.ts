import { assert, describe, expect, it } from "@effect/vitest"
import * as FastCheck from "effect/FastCheck"
import { ends, head, tail } from "../../../../src/domain/base/text/clip.js"
import { nearest } from "../../../../src/domain/base/text/nearest.js"
import { printable } from "../../../../src/domain/base/text/printable.js"

describe("clip", () => {
  it.prop(
    "keeps to the length and never cuts inside a surrogate pair",
    [FastCheck.fullUnicodeString({ maxLength: 40 }), FastCheck.integer({ min: 3, max: 40 })],
    ([text, length]) => {
      for (const cut of [head, tail, ends]) {
        assert.isTrue(cut(text, length).isWellFormed())
        assert.isAtMost(cut(text, length).length, length)
      }
    },
  )
})

describe("printable", () => {
  it("shows escape codes as text", () => {
    expect(printable("a\u001b[2J\u009b\u202eb\r\n\tc")).toBe("a\\u001b[2J\\u009b\\u202eb\n\tc")
  })

  it.prop("leaves JSON the same JSON", [FastCheck.string16bits()], ([text]) => {
    expect(JSON.parse(printable(JSON.stringify(text)))).toBe(text)
  })
})

it.each([
  ["stratgey", "strategy"],
  ["REPEAT", "repeats"],
  ["colour", undefined],
])("the name nearest to %s is %s", (typed, name) => {
  expect(nearest(typed, ["strategy", "repeats"])).toBe(name)
})
