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

const [draft, final] = ['{"intent": "1"}', '{"intent": "refund"}']
const fenced = (json: string) => `\n\`\`\`json\n${json}\n\`\`\`\n`

it.each([
  `Perhaps ${draft}. No. Final: ${final}`,
  `Perhaps ${fenced(draft)} No. Final: ${fenced(final)}`,
  `**Final answer:**\n${fenced(final)}\nHad they not paid, it would be ${draft}.`,
  `Draft: ${draft}\n\n${final}`,
  `${draft}\nWait, that is wrong.\n${final}`,
  `Maybe ${draft}. The answer is ${final}`,
  `The user wrote ${draft}, which I ignore.\n${final}`,
  `An answer looks like this, e.g. ${draft}. Here: ${final}`,
  `${final}\nFor example, ${draft} would need an order number.`,
  `It is ${final}, not ${draft}`,
  `Not yet final: ${draft}\n${final}`,
  `可能是 ${draft}。不对。最终答案：${final}`,
  `例如 ${draft}。结果：${final}`,
  `Maybe ${draft}. Final answer: **refund**.`,
  `I am to give {"intent": "<label>"} or {"intent": ...}.\n${final}`,
  `The state is {"user_message": "hello"}, so ${final}`,
  `${final} ${final}`,
  `<thinking>Final: ${draft}</thinking>${final}`,
  `[THINK]${draft}[/THINK]${final}`,
  `${draft}</think>${final}`,
  `${final}<reasoning>Final: ${draft}</reasoning>`,
  `<think>${draft} <reflection>no</reflection> ${draft}</think>${final}`,
  `<think>{"a": "cut short</think>${final}`,
  `${draft} <answer>${final}</answer>`,
  '{"intent": "refund", "why": "it has </think> and ``` in it"}',
  '<think>hm</think>Here: {"why": "a \\" } </think> <think>", "intent": "refund"}',
  `<think>${draft}</think>\nrefund`,
  '{"label": "refund"}',
])("the final answer of %j is scored", (text) => {
  expect(read(text)).toEqual({ intent: { label: "refund", confidence: null } })
})

it.each([
  `${draft} ${final}`,
  `Perhaps ${draft}, or else ${final}`,
  `${fenced(draft)}${fenced(final)}`,
  `Final: ${draft}\nFinal: ${final}`,
  `${draft} was my draft. ${final}`,
  `${draft}\n{"intent": "refund",}`,
  `${draft}\n{"intent": "fraud"}`,
])("%j has no plainly final answer", (text) => {
  expect(read(text)).toMatchObject({ fault: "malformed" })
})

it.each([
  `<think>${draft}`,
  `<think>${draft}</think>`,
  `I can't say. For example ${draft} is one form.`,
  `Perhaps ${draft}. Final: {"intent": "fraud"}`,
  `Perhaps ${draft}. Final: {'intent': 'refund'}`,
  `{"others": [${draft}], "intent": "refund",}`,
])("the draft in %j is not scored", (text) => {
  expect(read(text)).toMatchObject({ fault: "unusable" })
})

it.each([
  ["95%", 0.95],
  [" 95.5 ％", 0.955],
  [95, 0.95],
  ["57", 0.57],
  [100, 1],
  ["0.5%", 0.005],
  [1, 1],
  [1.0000001, 1],
  [101, null],
  ["%", null],
  ["high", null],
])("the confidence %j is %j", (confidence, share) => {
  expect(read(JSON.stringify({ intent: "refund", confidence })).intent.confidence).toBe(share)
  expect(read(JSON.stringify({ intent: { label: "refund", confidence } })).intent.confidence).toBe(share)
})

it("reads a noul's percentage", () => {
  expect(read('{"intent": "refund", "urgent": "75%"}').urgent).toEqual({ label: true, value: 0.75, confidence: 0.5 })
})

it.each(['{"', '{"a":1} ', "<think>", "final: ", "{ "])("a megabyte of %j is refused", (piece) => {
  expect(read(piece.repeat(2 ** 20 / piece.length))).toMatchObject({ fault: "unusable" })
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

it.each([
  ["card_arrival.", "card_arrival"],
  ["**Card arrival**", "card_arrival"],
  ["`card_arrival`.", "card_arrival"],
  ['{"intent": "top_up"}', "Top Up"],
  ["「退款/退货」。", "退款/退货"],
  ["*", "*"],
  ['Maybe {"intent": "card_arrival"}. No. Final answer: Top Up', "Top Up"],
  ['可能是 {"intent": "Top Up"}。不对。最终答案：退款/退货', "退款/退货"],
  ["Final answer:\n```\nTop Up\n```\n", "Top Up"],
  ['Maybe {"intent": "card_arrival"}.\nFinal answer: Top Up\n\nThey want to add money.', "Top Up"],
  ["not card_arrival", undefined],
  ["a b", undefined],
])("the label in %j is %j", (text, label) => {
  const criteria = { card_arrival: null, "Top Up": null, "退款/退货": null, "*": null, a_b: null, "a-b": null }
  const answers = readAnswers(text, { intent: { type: "choice", criteria } })
  expect(Either.getOrUndefined(answers)?.intent.label).toBe(label)
})
