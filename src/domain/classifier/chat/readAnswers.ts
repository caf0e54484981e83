import * as Either from "effect/Either"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { type Dictionary, lookup } from "../../base/schema/Dictionary.js"
import { cellText, isBlank } from "../../tables/cells.js"
import type { Answer } from "../Answer.js"
import { noulAnswer } from "../jev/JevReply.js"
import { type Question, type Questions, scoreLabel } from "../Question.js"
import { CallError } from "../remote/CallError.js"
import { confidenceField } from "./prompt.js"

/** By question, and under `confidence`: a path into the reply, such as `result.intent` or `/labels/0`. */
export type AnswerPaths = Dictionary<string>

const parseJson = Schema.decodeUnknownOption(Schema.parseJson())

/** The JSON of a reply, past any thinking aloud, code fence or remark. Failing that, its bare text. */
const contentOf = (reply: string): unknown => {
  const text = (reply.split("</think>").at(-1) ?? "").trim()
  const candidates = [
    text,
    text.split("```")[1]?.replace(/^json/i, ""),
    text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1),
  ]
  return Option.getOrElse(Option.firstSomeOf(candidates.map((candidate) => parseJson(candidate))), () => text)
}

const child = (parent: unknown, key: string): unknown => {
  if (Array.isArray(parent)) return parent[Number(key)]
  return Predicate.isRecord(parent) ? lookup(parent, key) : undefined
}

const atPath = (content: unknown, path: string): unknown =>
  path
    .replace(/^\$/, "")
    .split(/[./[\]]/)
    .filter(Boolean)
    .reduce(child, content)

const numberIn = (value: unknown, max: number): number | undefined => {
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value
  return typeof number === "number" && number >= 0 && number <= max ? number : undefined
}

/** Models keep to a label's letters better than to its case. */
const labelIn = (labels: ReadonlyArray<string>, value: unknown): string | undefined => {
  const text = cellText(value).trim()
  if (labels.includes(text)) return text
  const alike = labels.filter((label) => label.toLowerCase() === text.toLowerCase())
  return alike.length === 1 ? alike[0] : undefined
}

const answerOf = (question: Question, value: unknown, confidence: number | null): Answer | undefined => {
  switch (question.type) {
    case "choice": {
      const label = labelIn(Object.keys(question.criteria), value)
      return label === undefined ? undefined : { label, confidence }
    }
    case "noul": {
      const word = labelIn(["true", "yes", "false", "no"], value)
      if (word !== undefined) return { label: word === "true" || word === "yes", confidence }
      const probability = numberIn(value, 1)
      return probability === undefined ? undefined : noulAnswer(probability)
    }
    case "score": {
      const score = numberIn(value, question.criteria.length - 1)
      return score === undefined ? undefined : { label: scoreLabel(score), confidence, value: score }
    }
  }
}

/** An answer may come bare, or in an object with its own confidence. */
const unwrap = (found: unknown, question: Question): unknown =>
  Predicate.isRecord(found) ? (found[question.type] ?? found.label ?? found.answer ?? found.value) : found

/**
 * Reads a chat model's text as answers. The first question must have one. A production prompt may not ask the others,
 * so they may be missing or blank, but none may be outside its criteria.
 */
export const readAnswers = (
  text: string,
  questions: Questions,
  paths: AnswerPaths = {},
): Either.Either<Dictionary<Answer>, CallError> => {
  const content = contentOf(text)
  const find = (name: string): unknown => {
    const path = lookup(paths, name)
    return path === undefined ? child(content, name) : atPath(content, path)
  }
  const answers: Array<readonly [string, Answer]> = []
  for (const [index, [name, question]] of Object.entries(questions).entries()) {
    const isFirst = index === 0
    const found = isFirst && !Predicate.isObject(content) ? content : find(name)
    const value = unwrap(found, question)
    if (isBlank(value) && !isFirst) continue
    const stated = child(found, "confidence") ?? (isFirst ? find(confidenceField(questions)) : undefined)
    const answer = isBlank(value) ? undefined : answerOf(question, value, numberIn(stated, 1) ?? null)
    if (answer === undefined) {
      const detail = isBlank(value)
        ? `the reply has no ${name}; if it lies elsewhere in the reply, say where under "answers"`
        : `the reply's ${name} is outside its criteria`
      return Either.left(new CallError({ fault: "unusable", detail }))
    }
    answers.push([name, answer])
  }
  return Either.right(Object.fromEntries(answers))
}
