import * as Either from "effect/Either"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import { type Dictionary, lookup, mapValues } from "../../base/schema/Dictionary.js"
import { cellText, isBlank, labelReader } from "../../tables/cells.js"
import type { Answer } from "../Answer.js"
import { noulAnswer } from "../jev/JevReply.js"
import { type Question, type Questions, scoreLabel } from "../Question.js"
import { CallError } from "../remote/CallError.js"
import { parseJson } from "../remote/wire.js"
import { candidatesIn, standings } from "./candidates.js"
import { confidenceField } from "./prompt.js"

/** By question, and under `confidence`: a path into the reply, such as `result.intent` or `/labels/0`. */
export type AnswerPaths = Dictionary<string>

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

/** A number from 0 to 1, or a percentage: `"95%"`, or any number well over 1. */
const probabilityIn = (value: unknown): number | undefined => {
  const signed = typeof value === "string" ? /^(.*)[%％]\s*$/.exec(value)?.[1] : undefined
  const number = numberIn(signed ?? value, 100)
  if (number === undefined) return undefined
  // A softmax can round to a little over 1.
  return signed !== undefined || number > 1.001 ? Number((number / 100).toPrecision(12)) : Math.min(number, 1)
}

/** Markdown's emphasis or a pair of quotes, in which a chat model may set a bare label. */
const wrapping = /^[*`"'“「]{1,3}|[*`"'”」]{1,3}[.。]?$/g

/** Reads a label as it is read in a data file: in any letter case, with spaces for underscores, or with a full stop. */
const labelIn = (labels: ReadonlyArray<string>, value: unknown): string | undefined => {
  const text = cellText(value).trim()
  if (labels.includes(text)) return text
  const read = labelReader(labels)
  return Either.getOrUndefined(Either.orElse(read(text), () => read(text.replace(wrapping, ""))))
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
      const probability = probabilityIn(value)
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

const unusable = (detail: string): Either.Either<never, CallError> =>
  Either.left(new CallError({ fault: "unusable", detail }))

const fieldOf = (content: unknown, name: string, paths: AnswerPaths): unknown => {
  const path = lookup(paths, name)
  return path === undefined ? child(content, name) : atPath(content, path)
}

/** What stands in the first question's place. A reply may be that answer and nothing else. */
const firstAnswerIn = (content: unknown, questions: Questions, paths: AnswerPaths = {}): unknown => {
  const [name = ""] = Object.keys(questions)
  if (!Predicate.isObject(content)) return content
  return fieldOf(content, name, paths) ?? (lookup(paths, name) === undefined ? child(content, "label") : undefined)
}

const readContent = (
  content: unknown,
  questions: Questions,
  paths: AnswerPaths,
): Either.Either<Dictionary<Answer>, CallError> => {
  const answers: Array<readonly [string, Answer]> = []
  for (const [index, [name, question]] of Object.entries(questions).entries()) {
    const isFirst = index === 0
    const found = isFirst ? firstAnswerIn(content, questions, paths) : fieldOf(content, name, paths)
    const value = unwrap(found, question)
    if (isBlank(value)) {
      if (!isFirst) continue
      return unusable(`the reply has no ${name}; if it lies elsewhere in the reply, say where under "answers"`)
    }
    const stated =
      child(found, "confidence") ?? (isFirst ? fieldOf(content, confidenceField(questions), paths) : undefined)
    const answer = answerOf(question, value, probabilityIn(stated) ?? null)
    if (answer === undefined) return unusable(`the reply's ${name} is outside its criteria`)
    answers.push([name, answer])
  }
  return Either.right(Object.fromEntries(answers))
}

/** A form to fill in, as `{"intent": "<label>"}`, which a model may repeat from its prompt. */
const placeholder = /<[^<>]{0,80}>|\.\.\.|…|\|/

const labelsIn = (answers: Either.Either<Dictionary<Answer>, CallError>): string =>
  Either.isLeft(answers) ? "" : JSON.stringify(mapValues(answers.right, ({ label }) => label))

/**
 * Reads a reply's final answers. The first question must have one. A production prompt may not ask the others, so
 * they may be missing or blank, but none may be outside its criteria.
 */
export const readAnswers = (
  text: string,
  questions: Questions,
  paths: AnswerPaths = {},
): Either.Either<Dictionary<Answer>, CallError> => {
  const attempts = candidatesIn(text)
    .map((candidate) => ({ ...candidate, answers: readContent(candidate.content, questions, paths) }))
    .filter(({ content, standing, answers }) => {
      if (standing === standings.example) return false
      const first = firstAnswerIn(content, questions, paths)
      return Either.isRight(answers) || !(isBlank(first) || placeholder.test(cellText(first)))
    })
  const highest = attempts.reduce((most, { standing }) => Math.max(most, standing), 0)
  const finals = attempts.filter(({ standing }) => standing === highest).map(({ answers }) => answers)
  if (new Set(finals.map(labelsIn)).size > 1) {
    const detail = "the reply holds answers that differ, and none is plainly final"
    return Either.left(new CallError({ fault: "malformed", detail }))
  }
  return finals.at(-1) ?? readContent({}, questions, paths)
}

/** Whether a program's line is its answer, and no log or banner: JSON with the first question's field, or a label. */
export const isAnswerLine = (line: string, questions: Questions, paths: AnswerPaths = {}): boolean => {
  const content = Option.getOrElse(parseJson(line), () => line)
  return Predicate.isObject(content)
    ? !isBlank(firstAnswerIn(content, questions, paths))
    : Either.isRight(readContent(content, questions, paths))
}
