import type { Answered, Row } from "../record/Row.js"
import type { Confidence } from "../record/Setup.js"
import type { Grade } from "./Grade.js"

/** What is known of a row whichever arm answers it. `gold` is the first question's. */
export interface Facts extends Omit<Row, "gold" | "arms" | "sketch"> {
  readonly gold: string | null
  readonly sketch: string | undefined
}

const orNull = (amount: number | undefined): number | null =>
  amount === undefined || Number.isNaN(amount) ? null : amount

/** The numbers of one arm's calls, unboxed and side by side, so that a million take little room. NaN is null. */
export class Amounts {
  readonly confidence: Array<number> = []
  readonly ms: Array<number> = []
  readonly inputTokens: Array<number> = []
  readonly outputTokens: Array<number> = []

  /** Gives the place that the call's numbers were put in. */
  add(call: Answered | undefined, confidence: number | null | undefined): number {
    this.ms.push(call?.ms ?? Number.NaN)
    this.inputTokens.push(call?.input_tokens ?? Number.NaN)
    this.outputTokens.push(call?.output_tokens ?? Number.NaN)
    return this.confidence.push(confidence ?? Number.NaN) - 1
  }
}

/** All that the figures need of one outcome. */
export class Mark {
  constructor(
    readonly row: Facts,
    readonly grade: Grade,
    private readonly amounts: Amounts,
    private readonly place: number,
  ) {}

  /** The first question's. */
  get confidence(): number | null {
    return orNull(this.amounts.confidence[this.place])
  }
  get ms(): number | null {
    return orNull(this.amounts.ms[this.place])
  }
  get inputTokens(): number | null {
    return orNull(this.amounts.inputTokens[this.place])
  }
  get outputTokens(): number | null {
    return orNull(this.amounts.outputTokens[this.place])
  }
  get wrong(): boolean {
    return this.grade.wrong
  }

  /** The same answer, counted as right or wrong on the first question whatever its grade says. */
  countedAs(right: boolean): Mark {
    return new Mark(this.row, { ...this.grade, scored: true, right: [right], wrong: !right }, this.amounts, this.place)
  }
}

export const isScored = (mark: Mark): boolean => mark.grade.scored

export const isWrong = (mark: Mark): boolean => mark.wrong

/** Right on the first question, whatever `gates.wrong` says. */
export const isRight = (mark: Mark): boolean => mark.grade.right[0] === true

export const hasConfidence = (mark: Mark): boolean => mark.confidence !== null

/** An answer was given, and its confidence is blank or could not be read. */
export const lacksConfidence = (mark: Mark): boolean => mark.grade.status === "answered" && mark.confidence === null

/** The confidence that the gates go by. A missing one never helps: it is 1 on a wrong answer, and none on a right one. */
export const gatedConfidence = (mark: Mark): number | null =>
  mark.confidence ?? (mark.wrong && lacksConfidence(mark) ? 1 : null)

export const reaches = (mark: Mark, cutoff: number): boolean => (gatedConfidence(mark) ?? -1) >= cutoff

export const isUnsure = ({ confidence }: Mark, { low }: Confidence): boolean => confidence !== null && confidence < low
