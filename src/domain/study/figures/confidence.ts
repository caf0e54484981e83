/** How far an arm's confidence can be trusted. Each function takes scored answers. */
import * as Arr from "effect/Array"
import { clusteredProportion } from "../../base/statistics/clustered.js"
import type { Proportion } from "../../base/statistics/Proportion.js"
import { known, mean, sum } from "../../base/statistics/summaries.js"
import { acceptedAt, accuracyOf } from "./byCase.js"
import { type GradedAnswer, hasConfidence } from "./GradedAnswer.js"

/** What happens if answers are accepted from confidence θ up. */
export interface ThetaPoint {
  readonly theta: number
  /** Accepted ÷ all rows. */
  readonly coverage: number
  /** Wrong ÷ accepted rows. */
  readonly error: Proportion | null
  /** The same wrong rows ÷ all rows. */
  readonly error_of_all: number
}

const thetas = [1, 0.99, ...Array.from({ length: 20 }, (_, step) => (19 - step) / 20)]

export const thetaCurve = (answers: ReadonlyArray<GradedAnswer>): ReadonlyArray<ThetaPoint> =>
  acceptedAt(answers, answers.some(hasConfidence) ? thetas : [])
    .toReversed()
    .map(({ cutoff, errors }) => ({
      theta: cutoff,
      coverage: errors.of / answers.length,
      error: clusteredProportion(errors),
      error_of_all: errors.count / answers.length,
    }))

/** The rows with confidence above `from` and up to `to`. The first bin has 0 too. */
export interface CalibrationBin {
  readonly from: number
  readonly to: number
  readonly mean_confidence: number
  readonly accuracy: Proportion
}

/** The bins that hold a row, out of ten. Confidence is about the first question, and so is accuracy here. */
export const calibration = (answers: ReadonlyArray<GradedAnswer>): ReadonlyArray<CalibrationBin> => {
  const bins = Array.from({ length: 10 }, (_, bin) => ({
    from: bin / 10,
    to: (bin + 1) / 10,
    members: Arr.empty<GradedAnswer>(),
  }))
  for (const answer of answers) {
    const { confidence } = answer
    if (confidence !== null) bins.find(({ to }) => confidence <= to)?.members.push(answer)
  }
  return bins.flatMap(({ from, to, members }) => {
    const accuracy = accuracyOf(members)
    const confidence = mean(known(members, (answer) => answer.confidence))
    return accuracy && confidence !== null ? [{ from, to, mean_confidence: confidence, accuracy }] : []
  })
}

export const expectedCalibrationError = (bins: ReadonlyArray<CalibrationBin>): number | null =>
  bins.length === 0
    ? null
    : sum(bins.map(({ accuracy, mean_confidence }) => accuracy.of * Math.abs(accuracy.value - mean_confidence))) /
      sum(bins.map(({ accuracy }) => accuracy.of))
