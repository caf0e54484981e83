import type { Dictionary } from "../../base/schema/Dictionary.js"
import { mapValues } from "../../base/schema/Dictionary.js"
import { type Proportion, proportion } from "../../base/statistics/Proportion.js"
import { countOf, known, mean, quantiles } from "../../base/statistics/summaries.js"
import type { Confidence, Setup } from "../record/Setup.js"
import {
  type CalibrationBin,
  calibration,
  expectedCalibrationError,
  type ThetaPoint,
  thetaCurve,
} from "./confidence.js"
import { type Cell, confusion } from "./confusion.js"
import { hasConfidence, isDoubtful, isScored, type Mark, reaches } from "./Mark.js"

/** The figures that are shares of rows, each as an `A`. Null where there is none. */
export interface Shares<A> {
  /** By question. */
  readonly accuracy: Dictionary<A | null>
  readonly high_confidence_error: A | null
  readonly high_confidence_error_of_all: A | null
  readonly low_confidence_coverage: A | null
  readonly low_confidence_recall: A | null
  readonly self_consistency: A | null
}

/** One arm's figures on some rows. */
export interface Figures extends Shares<number> {
  /** Scored rows. */
  readonly n: number
  readonly ece: number | null
  readonly median_ms: number | null
  readonly p95_ms: number | null
  readonly mean_input_tokens: number | null
  /** The same shares, with their counts and 95% intervals. */
  readonly intervals: Shares<Proportion>
  readonly theta_curve: ReadonlyArray<ThetaPoint>
  readonly calibration: ReadonlyArray<CalibrationBin>
  readonly confusion: ReadonlyArray<Cell>
  readonly watch: ReadonlyArray<Cell>
}

/** Accuracy on the question at `index`, among the scored rows that have its gold. */
export const accuracyOf = (marks: ReadonlyArray<Mark>, index = 0): Proportion | null =>
  proportion(
    countOf(marks, (mark) => mark.grade.scored && mark.grade.right[index] === true),
    countOf(marks, (mark) => mark.grade.scored && mark.grade.right[index] !== null),
  )

type Counted = "wrong" | "sure" | "sureWrong" | "unsure" | "unsureWrong" | "repeated" | "consistent"

/** In one pass, since it is asked of every arm in every group. */
const tally = (scored: ReadonlyArray<Mark>, confidence: Confidence): Record<Counted, number> => {
  const counts = { wrong: 0, sure: 0, sureWrong: 0, unsure: 0, unsureWrong: 0, repeated: 0, consistent: 0 }
  for (const mark of scored) {
    const [wrong, sure, unsure] = [mark.wrong, reaches(mark, confidence.high), isDoubtful(mark, confidence)]
    if (wrong) counts.wrong++
    if (sure) counts.sure++
    if (sure && wrong) counts.sureWrong++
    if (unsure) counts.unsure++
    if (unsure && wrong) counts.unsureWrong++
    if (mark.grade.consistent !== null) counts.repeated++
    if (mark.grade.consistent) counts.consistent++
  }
  return counts
}

export const sharesOf = (marks: ReadonlyArray<Mark>, { questions, confidence }: Setup): Shares<Proportion> => {
  const scored = marks.filter(isScored)
  const counts = tally(scored, confidence)
  // An arm that gives no confidence has no such figures, which is not the same as no confident errors.
  const ifRated: typeof proportion = scored.some(hasConfidence) ? proportion : () => null
  return {
    accuracy: Object.fromEntries(questions.map(({ name }, index) => [name, accuracyOf(scored, index)])),
    high_confidence_error: ifRated(counts.sureWrong, counts.sure),
    high_confidence_error_of_all: ifRated(counts.sureWrong, scored.length),
    low_confidence_coverage: ifRated(counts.unsure, scored.length),
    low_confidence_recall: ifRated(counts.unsureWrong, counts.wrong),
    self_consistency: proportion(counts.consistent, counts.repeated),
  }
}

/** The high-confidence error with the denominator that the gate uses. */
export const gatedError = <A>(shares: Shares<A>, { gates }: Setup): A | null =>
  gates.denominator === "all" ? shares.high_confidence_error_of_all : shares.high_confidence_error

const plain = (share: Proportion | null): number | null => share?.value ?? null

/** Time and tokens are of every call; all else is of the scored rows. */
export const figuresOf = (marks: ReadonlyArray<Mark>, setup: Setup): Figures => {
  const scored = marks.filter(isScored)
  const shares = sharesOf(scored, setup)
  const bins = calibration(scored)
  const cells = confusion(scored)
  const latency = quantiles(known(marks, ({ ms }) => ms))
  return {
    n: scored.length,
    accuracy: mapValues(shares.accuracy, plain),
    high_confidence_error: plain(shares.high_confidence_error),
    high_confidence_error_of_all: plain(shares.high_confidence_error_of_all),
    low_confidence_coverage: plain(shares.low_confidence_coverage),
    low_confidence_recall: plain(shares.low_confidence_recall),
    self_consistency: plain(shares.self_consistency),
    ece: expectedCalibrationError(bins),
    median_ms: latency(0.5),
    p95_ms: latency(0.95),
    mean_input_tokens: mean(known(marks, ({ inputTokens }) => inputTokens)),
    intervals: shares,
    theta_curve: thetaCurve(scored),
    calibration: bins,
    confusion: cells,
    watch: setup.watch.map((watched) => {
      const [gold, predicted] = [String(watched.gold), String(watched.predicted)]
      return cells.find((cell) => cell.gold === gold && cell.predicted === predicted) ?? { gold, predicted, count: 0 }
    }),
  }
}
