import { expect, it } from "@effect/vitest"
import * as Either from "effect/Either"
import * as FastCheck from "effect/FastCheck"
import { readAnswers } from "../../../../src/domain/classifier/chat/readAnswers.js"

const questions = {
  intent: { type: "choice", criteria: { refund: null, 1: null, true: null } },
  urgent: { type: "noul", instructions: "Urgent?" },
  effort: { type: "score", criteria: ["low", "middling", "high"] },
} as const

const read = (text: string, paths = {}) => Either.merge(readAnswers(text, questions, paths))

it.each([
  ['{"intent":"refund"}', "refund"],
  ['Here {it} is:\n```json\n{"intent": "Refund"}\n```', "refund"],
  ['<think>maybe {"intent":"1"}</think>\n{"intent":"refund"} Done.', "refund"],
  ['{"intent":{"label":"refund"},"urgent":null}', "refund"],
  ['{"intent":"refund","urgent":"","effort":" "}', "refund"],
  ["refund\n", "refund"],
  ['{"intent":1}', "1"],
  ['{"intent":true}', "true"],
])("%j says %s", (text, label) => {
  expect(read(text)).toEqual({ intent: { label, confidence: null } })
})

it("follows paths, and reads truths and levels", () => {
  const text = '{"out":[{"kind":"refund","p":"0.4"}],"urgent":"No","effort":1.6}'
  expect(read(text, { intent: "$.out[0].kind", confidence: "/out/0/p" })).toEqual({
    intent: { label: "refund", confidence: 0.4 },
    urgent: { label: false, confidence: null },
    effort: { label: 2, value: 1.6, confidence: null },
  })
})

it.each(["", "{}", '{"intent":"toString"}', '{"intent":["refund"]}', '{"intent":"refund","effort":3}'])(
  "%j is no answer",
  (text) => {
    expect(read(text)).toMatchObject({ fault: "unusable" })
  },
)

it.prop("any JSON in place of an answer gives a label or a failure", [FastCheck.jsonValue()], ([value]) => {
  for (const odd of [value, { label: { toString: value } }]) {
    const result = read(JSON.stringify({ intent: odd, urgent: odd }))
    expect(result.fault ?? result.intent.label).toMatch(/^(unusable|refund|1|true)$/)
  }
})
