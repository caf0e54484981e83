/** What each variant shows a classifier, and what it does with the answers. */

import { type Dictionary, lookup } from "../../base/schema/Dictionary.js"
import type { Answer } from "../../classifier/Answer.js"
import type { Label, Questions } from "../../classifier/Question.js"
import type { Cells } from "../../tables/Table.js"
import type { DataRow } from "../dataset/Dataset.js"
import { continuesQuestion, type Invariant, type Study } from "../file/Study.js"
import { seesPreviousDecision, seesPreviousTurn, type Variant } from "../Variant.js"

type Answers = Dictionary<Answer>

/** The part of a study that says how a turn is asked and its answers made final. An exported classifier has it too. */
export interface Rules extends Pick<Study, "questions" | "gated" | "invariants" | "continuation"> {
  /** The only questions that the backend answers, where these are not all. No invariant answers the others for it. */
  readonly answersOnly?: ReadonlyArray<string> | undefined
}

/** What a classifier may be shown of a row. */
export type ShownTurn = Pick<DataRow, "state" | "previousTurn">

export interface TurnInquiry {
  readonly state: Cells
  readonly questions: Questions
}

/** What was decided for the turn before. */
export interface PreviousDecision {
  /** By choice question. This is what a classifier is shown. */
  readonly labels: Dictionary<Label | null>
  /** The first question's answer, which may be carried. */
  readonly gated: Answer
}

/** Whether a turn needs this arm's own answer to the turn before. */
export const isSelfFed = (variant: Variant): boolean => variant === "V2-chained" || variant === "V2-told"

/** Whether a turn that only carries on takes the answer to the turn before. */
export const carries = (variant: Variant): boolean => variant === "V2-chained" || variant === "V2-gold"

/** A turn's final answers as the next turn's previous decision. Null where the first question has none. */
export const decisionFrom = ({ questions, gated }: Rules, answers: Answers): PreviousDecision | null => {
  const first = lookup(answers, gated.name)
  if (first === undefined) return null
  const choices = Object.entries(questions).filter(([, { type }]) => type === "choice")
  return {
    labels: Object.fromEntries(choices.map(([name]) => [name, lookup(answers, name)?.label ?? null])),
    gated: first,
  }
}

/** The previous turn's gold, at confidence 1. */
export const goldDecision = (study: Study, { previous }: DataRow): PreviousDecision | null => {
  const gold = Object.entries(previous?.gold ?? {})
  return decisionFrom(study, Object.fromEntries(gold.map(([name, label]) => [name, { label, confidence: 1 }])))
}

export const stateFor = (variant: Variant, row: ShownTurn, previous: PreviousDecision | null): Cells => ({
  ...row.state,
  ...(seesPreviousTurn(variant) && { previous_turn: row.previousTurn }),
  ...(seesPreviousDecision(variant) && { previous_decision: previous?.labels ?? null }),
})

/** The state and the questions that a turn is asked with. */
export const inquiryFor = (
  { questions, continuation }: Rules,
  variant: Variant,
  turn: ShownTurn,
  previous: PreviousDecision | null,
): TurnInquiry => ({
  state: stateFor(variant, turn, previous),
  questions: carries(variant)
    ? { ...questions, [continuesQuestion]: { type: "noul", instructions: continuation.instructions } }
    : questions,
})

const replace = (answer: Answer, by: "carrying" | "invariant", { label, confidence }: Answer): Answer => ({
  ...answer,
  label,
  confidence,
  replaced: answer.replaced ?? { by, label: answer.label, confidence: answer.confidence },
})

/** A turn that only carries on takes the previous intent, and can be no surer than either step. */
const carry = ({ gated, continuation }: Rules, answers: Answers, previous: PreviousDecision | null): Answers => {
  const own = lookup(answers, gated.name)
  const noul = lookup(answers, continuesQuestion)
  // A chat model may answer a plain yes or no.
  const continues = noul?.value ?? Number(noul?.label === true)
  if (!own || !noul || !previous || continues < continuation.threshold) return answers
  const { label, confidence } = previous.gated
  const carried = { label, confidence: confidence === null ? null : Math.min(continues, confidence) }
  return { ...answers, [gated.name]: replace(own, "carrying", carried) }
}

const enforce = (answers: Answers, { when, unless, set }: Invariant): Answers => {
  const given = (labels: Dictionary<Label>): boolean =>
    Object.entries(labels).every(([name, label]) => lookup(answers, name)?.label === label)
  if (!given(when) || (unless && given(unless))) return answers
  const forced = Object.entries(set).map(([name, label]): readonly [string, Answer] => {
    const own = lookup(answers, name)
    if (own === undefined) return [name, { label, confidence: null }]
    return [name, own.label === label ? own : replace(own, "invariant", { label, confidence: own.confidence })]
  })
  return { ...answers, ...Object.fromEntries(forced) }
}

/** A backend's answers after carrying, and then the invariants in their order. */
export const finalAnswers = (
  rules: Rules,
  variant: Variant,
  answers: Answers,
  previous: PreviousDecision | null,
): Answers => {
  const { invariants, answersOnly } = rules
  const final = invariants.reduce(enforce, carries(variant) ? carry(rules, answers, previous) : answers)
  return answersOnly ? Object.fromEntries(Object.entries(final).filter(([name]) => answersOnly.includes(name))) : final
}
