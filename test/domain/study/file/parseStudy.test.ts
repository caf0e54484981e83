import * as Either from "effect/Either"
import * as JSONSchema from "effect/JSONSchema"
import { expect, it } from "vitest"
import { StudyFile } from "../../../../src/domain/study/file/StudyFile.js"
import { parse } from "../../../support/study.js"

const base = `data: turns.jsonl
questions:
  intent:
    type: choice
    criteria: { answer: null, unclear: null }
candidate: { backend: jev }
`
const messageFor = (text: string) => Either.merge(parse(text)).message

it("needs only data, questions and a candidate", () => {
  expect(Either.merge(parse(base))).toMatchObject({
    state: ["user_message"],
    repeats: 2,
    confidence: { high: 0.9, low: 0.5 },
    gates: { high_confidence_error: 0.03, low_confidence_recall: 0.6, accuracy_margin: 0.03, denominator: "confident" },
  })
})

it("keeps odd labels as they are written", () => {
  const text = base.replace("answer: null", "__proto__: a, constructor: b, 01: c, true: d, 1: e, no: f")
  const study = Either.merge(parse(`${text}watch: [{ gold: true, predicted: 1 }]`))
  expect(Object.keys(study.questions.intent.criteria).sort()).toEqual([
    "01",
    "1",
    "__proto__",
    "constructor",
    "no",
    "true",
    "unclear",
  ])
  expect(study.watch).toEqual([{ gold: "true", predicted: "1" }])
})

it.each([
  ["repeat: 2", 'repeat: unknown key (did you mean "repeats"?)'],
  ["gates: { acuracy_margin: 0.1 }", 'gates.acuracy_margin: unknown key (did you mean "accuracy_margin"?)'],
  ["gates: { accuracy_margin: 3 }", "gates.accuracy_margin: expected a number between 0 and 1"],
  ["gates.label_loss: off", "gates.label_loss: unknown key; put label_loss under gates"],
  ["repeats: two", "repeats: expected a number"],
  ["repeats: 0", "repeats: expected a whole number from 1 to 100"],
  ["state: user_message", "state: expected a list"],
  ["state: []", "state[0]: is missing; expected text"],
  ["variants: [V0, v1]", 'variants[1]: expected one of V0, V1, V2-chained, V2-gold, V2-told (did you mean "V1"?)'],
  ["variants: [V2-gold]", "variants: V2-gold is an upper bound"],
  [
    "incumbent: { backend: opnai }",
    "incumbent.backend: expected one of jev, anthropic, openai, http, command, column, local, router (did",
  ],
  ["incumbent: { backend: openai }", "incumbent.model: is missing; expected text"],
  ["incumbent: { backend: openai, model: m, promt: p }", 'incumbent.promt: unknown key (did you mean "prompt"?)'],
  ["incumbent: { backend: column, column: Intent }", "incumbent.column: is the gold itself"],
  [
    "incumbent: { backend: column, column: log, answers: { intent: intent } }",
    "incumbent.answers.intent: is the gold itself",
  ],
  ["incumbent: { backend: jev, base_url: localhost }", "incumbent.base_url: expected an address that starts with http"],
  ["incumbent: jev", "incumbent: expected keys with values"],
  ["state: [user_message, intent]", "state[1]: intent is gold"],
  ["state: [Assistant Message]", "state[0]: Assistant Message is the reply that followed"],
  ["state: [label]\ncolumns: { intent: label }", "state[0]: label is gold"],
  ["state: [hint]\ncolumns: { hint: intent }", "state[0]: hint is gold"],
  ["watch: [{ gold: unclaer, predicted: answer }]", 'watch[0].gold: "unclaer" is not one of answer, unclear (did you'],
  ["invariants: [{ set: { intnet: answer } }]", "invariants[0].set.intnet: expected a question's name (did you"],
  ["strata: { column: User Message }", "strata.column: holds users' text"],
  ["columns: { turn_id: user_message }", "columns.turn_id: holds users' text"],
  ["confidence: { high: 0.4 }", "confidence: expected low to be no more than high"],
  ["format: 2\nnew_key: 1", "format: this study is for a newer turnout"],
  ["data: again.jsonl", "not valid YAML: Map keys must be unique"],
])("refuses %j", (line, message) => {
  expect(messageFor(base + line)).toContain(`study.yaml:7: ${message}`)
})

it("finds the line of a nested key", () => {
  expect(messageFor(base.replace("choice", "choise"))).toBe(
    'study.yaml:4: questions.intent.type: expected one of choice, noul, score (did you mean "choice"?)',
  )
  expect(messageFor(base.replace(/\{ answer.*/, "[a, b]"))).toBe(
    "study.yaml:5: questions.intent.criteria: expected keys with values",
  )
})

it("refuses an empty file, and one that holds itself", () => {
  expect(messageFor("# nothing\n")).toBe("study.yaml: is empty; expected data, questions and candidate")
  expect(messageFor(`${base}columns: &self { a: *self }`)).toContain("alias")
})

it.each(["api_key_env", "api_key"])("doesn't repeat a key that was pasted under %s", (field) => {
  const message = messageFor(base.replace("jev", `jev, ${field}: sk-canary-123`))
  expect(message).toContain(`candidate.${field}`)
  expect(message).not.toContain("canary")
})

it("has a JSON Schema that describes every key, and reaches into the questions", () => {
  const schema = JSONSchema.make(StudyFile)
  expect(schema.required).toEqual(["data", "questions", "candidate"])
  expect(Object.entries(schema.properties).filter(([, { description }]) => !description)).toEqual([])
  expect(JSON.stringify(schema.properties.questions)).toContain('"noul"')
})
