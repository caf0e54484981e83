import type { Row } from "../record/Row.js"
import type { Confidence } from "../record/Setup.js"
import type { Grade } from "./Grade.js"

/** What is known of a row whichever arm answers it. `gold` is the first question's. */
export interface RowFacts extends Omit<Row, "source" | "gold" | "arms" | "sketch"> {
  readonly gold: string | null
  readonly sketch: string | undefined
}

/** All that the figures need of one arm's answer to one row. `confidence` is the first question's. */
export interface GradedAnswer {
  readonly row: RowFacts
  readonly grade: Grade
  readonly confidence: number | null
  readonly ms: number | null
  readonly inputTokens: number | null
  readonly outputTokens: number | null
}

/** The same answer, counted as right or wrong on the first question whatever its grade says. */
export const countedAs = (answer: GradedAnswer, right: boolean): GradedAnswer => ({
  ...answer,
  grade: { ...answer.grade, scored: true, right: [right], wrong: !right },
})

export const isScored = (answer: GradedAnswer): boolean => answer.grade.scored

export const isWrong = (answer: GradedAnswer): boolean => answer.grade.wrong

/** Right on the first question, whatever `gates.wrong` says. */
export const isRight = (answer: GradedAnswer): boolean => answer.grade.right[0] === true

export const hasConfidence = (answer: GradedAnswer): boolean => answer.confidence !== null

/** An answer was given, and its confidence is blank or could not be read. */
export const lacksConfidence = (answer: GradedAnswer): boolean =>
  answer.grade.status === "answered" && answer.confidence === null

/** The confidence that the gates go by. A missing one never helps: it is 1 on a wrong answer, and none on a right one. */
export const gatedConfidence = (answer: GradedAnswer): number | null =>
  answer.confidence ?? (isWrong(answer) && lacksConfidence(answer) ? 1 : null)

export const reaches = (answer: GradedAnswer, cutoff: number): boolean => (gatedConfidence(answer) ?? -1) >= cutoff

export const isUnsure = ({ confidence }: GradedAnswer, { low }: Confidence): boolean =>
  confidence !== null && confidence < low
