/** Which gold labels to look at again: those that the arms agree against, with confidence. */
import { lookup } from "../../base/schema/Dictionary.js"
import { countOf } from "../../base/statistics/summaries.js"
import type { Answer } from "../../classifier/Answer.js"
import type { Label } from "../../classifier/Question.js"

/** What an answer with no confidence counts for, such as a logged one. */
const unstatedConfidence = 0.5

/** Probabilities are rounded, and one arm's 0 must not silence the others. */
const leastProbability = 1e-5

/** The most that an answer leaves for a label. Where a rule replaced the answer, its probabilities are out of date. */
const probabilityOf = (label: Label, answer: Answer): number => {
  if (answer.probabilities && !answer.replaced) return lookup(answer.probabilities, String(label)) ?? 0
  const confidence = answer.confidence ?? unstatedConfidence
  return answer.label === label ? confidence : 1 - confidence
}

/**
 * How surely the answers to one row, one from each arm, rule out its gold: from 0 to 1. It is 1 less the geometric mean
 * of the gold's probabilities, times the share of arms that agree on one other label. A small probability for the gold
 * finds more wrong labels than a large one for its rival, which may be a label that is merely alike.
 */
export const doubtOf = (gold: Label, answers: ReadonlyArray<Answer>): number => {
  const rivals = answers.map(({ label }) => label).filter((label) => label !== gold)
  if (rivals.length === 0) return 0
  const agreeing = Math.max(...rivals.map((rival) => countOf(rivals, (label) => label === rival)))
  const product = answers.reduce((total, answer) => total * Math.max(leastProbability, probabilityOf(gold, answer)), 1)
  return (agreeing / answers.length) * (1 - product ** (1 / answers.length))
}

/** From this doubt on, the errors sheet marks a row's gold as doubtful. */
export const doubtfulFrom = 0.95
