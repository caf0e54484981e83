import type { Dictionary } from "../../base/schema/Dictionary.js"
import { mapValues } from "../../base/schema/Dictionary.js"
import { type ClusterSums, clusteredProportion, noClusters } from "../../base/statistics/clustered.js"
import type { Proportion } from "../../base/statistics/Proportion.js"
import { countOf, known, mean, quantiles } from "../../base/statistics/summaries.js"
import type { Setup } from "../record/Setup.js"
import { always, type Condition, shareOf, sumByCase } from "./byCase.js"
import {
  type CalibrationBin,
  calibration,
  expectedCalibrationError,
  type ThetaPoint,
  thetaCurve,
} from "./confidence.js"
import { type Cell, confusion } from "./confusion.js"
import {
  type GradedAnswer,
  hasConfidence,
  isScored,
  isUnsure,
  isWrong,
  lacksConfidence,
  reaches,
} from "./GradedAnswer.js"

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
  /** Scored answers with no confidence, from an arm that gives one elsewhere. The wrong ones are confident errors. */
  readonly missing_confidence: { readonly rows: number; readonly wrong: number }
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
export const accuracyOf = (answers: ReadonlyArray<GradedAnswer>, index = 0): Proportion | null =>
  shareOf(
    answers,
    ({ grade }) => grade.right[index] === true,
    ({ grade }) => grade.scored && grade.right[index] !== null,
  )

/** Counts nothing for an arm that gives no confidence: it has no such figures, which is not the same as no errors. */
const ratedSums = (answers: ReadonlyArray<GradedAnswer>, counted: Condition, among: Condition): ClusterSums =>
  answers.some((answer) => isScored(answer) && hasConfidence(answer))
    ? sumByCase(answers, counted, (answer) => isScored(answer) && among(answer))
    : noClusters()

/** The confident errors, out of the rows that the denominator names. */
export const confidentErrorSums = (
  answers: ReadonlyArray<GradedAnswer>,
  { confidence, gates }: Setup,
  denominator = gates.denominator,
): ClusterSums => {
  const isSure: Condition = (answer) => reaches(answer, confidence.high)
  return ratedSums(answers, (answer) => isWrong(answer) && isSure(answer), denominator === "all" ? always : isSure)
}

/** The unsure errors, out of all errors. */
export const recallSums = (answers: ReadonlyArray<GradedAnswer>, { confidence }: Setup): ClusterSums =>
  ratedSums(answers, (answer) => isUnsure(answer, confidence), isWrong)

const sharesOf = (scored: ReadonlyArray<GradedAnswer>, setup: Setup): Shares<Proportion> => ({
  accuracy: Object.fromEntries(setup.questions.map(({ name }, index) => [name, accuracyOf(scored, index)])),
  high_confidence_error: clusteredProportion(confidentErrorSums(scored, setup, "confident")),
  high_confidence_error_of_all: clusteredProportion(confidentErrorSums(scored, setup, "all")),
  low_confidence_coverage: clusteredProportion(
    ratedSums(scored, (answer) => isUnsure(answer, setup.confidence), always),
  ),
  low_confidence_recall: clusteredProportion(recallSums(scored, setup)),
  self_consistency: shareOf(
    scored,
    ({ grade }) => grade.consistent === true,
    ({ grade }) => grade.consistent !== null,
  ),
})

/** The high-confidence error with the denominator that the gate uses. */
export const gatedError = <A>(shares: Shares<A>, { gates }: Setup): A | null =>
  gates.denominator === "all" ? shares.high_confidence_error_of_all : shares.high_confidence_error

const plain = (share: Proportion | null): number | null => share?.value ?? null

/** Time and tokens are of every call; all else is of the scored rows. */
export const figuresOf = (answers: ReadonlyArray<GradedAnswer>, setup: Setup): Figures => {
  const scored = answers.filter(isScored)
  const shares = sharesOf(scored, setup)
  const bins = calibration(scored)
  const cells = confusion(scored)
  const unrated = bins.length > 0 ? scored.filter(lacksConfidence) : []
  const latency = quantiles(known(answers, ({ ms }) => ms))
  return {
    n: scored.length,
    accuracy: mapValues(shares.accuracy, plain),
    high_confidence_error: plain(shares.high_confidence_error),
    high_confidence_error_of_all: plain(shares.high_confidence_error_of_all),
    low_confidence_coverage: plain(shares.low_confidence_coverage),
    low_confidence_recall: plain(shares.low_confidence_recall),
    self_consistency: plain(shares.self_consistency),
    missing_confidence: { rows: unrated.length, wrong: countOf(unrated, isWrong) },
    ece: expectedCalibrationError(bins),
    median_ms: latency(0.5),
    p95_ms: latency(0.95),
    mean_input_tokens: mean(known(answers, ({ inputTokens }) => inputTokens)),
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
