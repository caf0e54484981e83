import type { Decision } from "../Decision.js"
import type { PipelineId } from "../Pipeline.js"
import * as words from "./words.js"

export type TaskType = "research" | "quickfix" | "tdd" | "test" | "refactor" | "feature" | "bugfix"

const pipelineOf: Readonly<Record<TaskType, PipelineId>> = {
  research: "chat",
  quickfix: "fix",
  tdd: "test-first",
  test: "quick-dev",
  refactor: "standard",
  feature: "standard",
  bugfix: "quick-dev",
}

export interface Rule {
  readonly name: string
  readonly taskType: TaskType
  readonly confidence: number
}

const any = ({ en, zh }: words.Words): string => `(?:\\b(?:${en})\\b|${zh})`

/** A verb and its object in one sentence. The bounded gap keeps matching linear. */
const near = (verbs: words.Words, nouns: words.Words): string => `${any(verbs)}[^\\n。;；]{0,40}?${any(nouns)}`

/** Compiled at first use, so a strategy that never asks the rules doesn't pay for them. */
const rule = (
  name: string,
  taskType: TaskType,
  confidence: number,
  ...patterns: ReadonlyArray<string>
): Rule & { readonly firesOn: (text: string) => boolean } => {
  let compiled: RegExp | undefined
  const firesOn = (text: string): boolean => {
    compiled ??= new RegExp(patterns.join("|"))
    return compiled.test(text)
  }
  return { name, taskType, confidence, firesOn }
}

/** Closing marks, quotes and emoji may follow it. */
const closingQuestion = '[?？嗎呢麼][ !！。.~～…)）*"”」\\u2600-\\u27bf\\ufe0f\\ud83c-\\ud83e\\udc00-\\udfff]{0,8}$'
const aNotA = "(?!時不時|動不動)([\\u4e00-\\u9fff]{1,2}|ok|work)[不沒]\\1"

/** In the order that they are checked. */
const rules = [
  rule(
    "strong-question",
    "research",
    0.95,
    closingQuestion,
    aNotA,
    any(words.questions),
    `^[*_]{0,2}(?:${words.questionOpeners})\\b`,
  ),
  rule("trivial", "quickfix", 0.9, any(words.throwAway)),
  rule("weak-explore", "research", 0.6, any(words.exploring)),
  rule("action:tdd", "tdd", 0.8, any(words.testFirst)),
  rule("action:test", "test", 0.8, near(words.testVerbs, words.testNouns)),
  rule("action:refactor", "refactor", 0.8, any(words.refactoring)),
  rule("action:feature", "feature", 0.8, any(words.implementing), near(words.featureVerbs, words.featureNouns)),
  rule("action:quickfix", "quickfix", 0.8, any(words.smallEdits), near(words.editVerbs, words.editNouns)),
  rule("action:bugfix", "bugfix", 0.8, any(words.faults)),
]

const fallback: Rule = { name: "default", taskType: "quickfix", confidence: 0.7 }

export const matchRule = (prompt: string): Rule => {
  const text = words.toTraditional(prompt.trim().toLowerCase())
  return rules.find(({ firesOn }) => firesOn(text)) ?? fallback
}

/** The rules' answer: their own where it reaches the threshold, else `pending-llm`. */
export const decideByRules = (prompt: string, threshold: number): Decision => {
  const { name, taskType, confidence } = matchRule(prompt)
  const source = confidence < threshold ? "pending-llm" : "regex"
  return { pipeline: pipelineOf[taskType], confidence, source, matchedRule: name }
}
