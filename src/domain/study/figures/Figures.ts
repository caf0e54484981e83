import type { Dictionary } from "../../base/schema/Dictionary.js"
import { mapValues } from "../../base/schema/Dictionary.js"
import { type ClusterSums, clusteredProportion } from "../../base/statistics/clustered.js"
import type { Proportion } from "../../base/statistics/Proportion.js"
import { countOf, known, mean, quantiles } from "../../base/statistics/summaries.js"
import type { Setup } from "../record/Setup.js"
import { CaseCounter, endsCase } from "./byCase.js"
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

/** The figures that are shares of rows, each as an `A`. */
export interface Shares<A> {
  /** By question. */
  readonly accuracy: Dictionary<A>
  readonly high_confidence_error: A
  readonly high_confidence_error_of_all: A
  readonly low_confidence_coverage: A
  readonly low_confidence_recall: A
  readonly self_consistency: A
}

/** One arm's figures on some rows. */
export interface Figures extends Shares<number | null> {
  /** Scored rows. */
  readonly n: number
  /** Scored answers with no confidence, from an arm that gives one elsewhere. The wrong ones are confident errors. */
  readonly missing_confidence: { readonly rows: number; readonly wrong: number }
  readonly ece: number | null
  readonly median_ms: number | null
  readonly p95_ms: number | null
  readonly mean_input_tokens: number | null
  /** The same shares, with their counts and 95% intervals. */
  readonly intervals: Shares<Proportion | null>
  readonly theta_curve: ReadonlyArray<ThetaPoint>
  readonly calibration: ReadonlyArray<CalibrationBin>
  readonly confusion: ReadonlyArray<Cell>
  readonly watch: ReadonlyArray<Cell>
}

/** Counts every share in one pass, since it is asked of each arm in each group of rows. */
export const shareSums = (
  answers: ReadonlyArray<GradedAnswer>,
  { questions, confidence }: Setup,
): Shares<ClusterSums> => {
  const accuracy = questions.map(({ name }) => ({ name, counter: new CaseCounter() }))
  const [ofSure, ofAll, unsure] = [new CaseCounter(), new CaseCounter(), new CaseCounter()]
  const [recalled, consistent] = [new CaseCounter(), new CaseCounter()]
  const counters = [ofSure, ofAll, unsure, recalled, consistent, ...accuracy.map(({ counter }) => counter)]
  const scored = answers.filter(isScored)
  // An arm that gives no confidence has no such figures, which is not the same as no confident errors.
  const isRated = scored.some(hasConfidence)

  scored.forEach((answer, place) => {
    const { right, wrong } = answer.grade
    for (let index = 0; index < right.length; index++) accuracy[index]?.counter.add(right[index])
    consistent.add(answer.grade.consistent)
    if (isRated) {
      const isSure = reaches(answer, confidence.high)
      ofSure.add(isSure ? wrong : null)
      ofAll.add(isSure && wrong)
      unsure.add(isUnsure(answer, confidence))
      recalled.add(wrong ? isUnsure(answer, confidence) : null)
    }
    if (endsCase(answer, scored[place + 1])) for (const counter of counters) counter.endCase()
  })
  return {
    accuracy: Object.fromEntries(accuracy.map(({ name, counter }) => [name, counter.sums])),
    high_confidence_error: ofSure.sums,
    high_confidence_error_of_all: ofAll.sums,
    low_confidence_coverage: unsure.sums,
    low_confidence_recall: recalled.sums,
    self_consistency: consistent.sums,
  }
}

const mapShares = <A, B>(shares: Shares<A>, change: (share: A) => B): Shares<B> => ({
  accuracy: mapValues(shares.accuracy, change),
  high_confidence_error: change(shares.high_confidence_error),
  high_confidence_error_of_all: change(shares.high_confidence_error_of_all),
  low_confidence_coverage: change(shares.low_confidence_coverage),
  low_confidence_recall: change(shares.low_confidence_recall),
  self_consistency: change(shares.self_consistency),
})

/** The high-confidence error with the denominator that the gate uses. */
export const gatedError = <A>(shares: Shares<A>, { gates }: Setup): A =>
  gates.denominator === "all" ? shares.high_confidence_error_of_all : shares.high_confidence_error

/** Time and tokens are of every call; all else is of the scored rows. */
export const figuresOf = (answers: ReadonlyArray<GradedAnswer>, setup: Setup): Figures => {
  const scored = answers.filter(isScored)
  const shares = mapShares(shareSums(scored, setup), clusteredProportion)
  const bins = calibration(scored)
  const cells = confusion(scored)
  const unrated = bins.length > 0 ? scored.filter(lacksConfidence) : []
  const latency = quantiles(known(answers, ({ ms }) => ms))
  return {
    n: scored.length,
    ...mapShares(shares, (share) => share?.value ?? null),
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
