/** Which gold labels to look at again: those that the arms agree against, with confidence. */
import { lookup } from "../../base/schema/Dictionary.js"
import type { Answer } from "../../classifier/Answer.js"
import type { Label } from "../../classifier/Question.js"

/** What an answer with no confidence counts for, such as a logged one. */
const unstatedConfidence = 0.5

/** The probability that an answer gives a label. Where a rule replaced the answer, its probabilities are out of date. */
const probabilityOf = (label: Label, answer: Answer): number => {
  if (answer.probabilities && !answer.replaced) return lookup(answer.probabilities, String(label)) ?? 0
  return answer.label === label ? (answer.confidence ?? unstatedConfidence) : 0
}

/**
 * How far the answers to one row, one from each arm, favour another label over its gold. It is the mean probability
 * of the likeliest other label that was answered, less that of the gold: from -1 to 1, and -1 with no such label.
 */
export const doubtOf = (gold: Label, answers: ReadonlyArray<Answer>): number => {
  const mean = (label: Label): number =>
    answers.reduce((sum, answer) => sum + probabilityOf(label, answer), 0) / answers.length
  const rivals = answers.map(({ label }) => label).filter((label) => label !== gold)
  return Math.max(-1, ...rivals.map((label) => mean(label) - mean(gold)))
}

/** From this doubt on, the errors sheet marks a row's gold as doubtful. */
export const doubtfulFrom = 0.5
