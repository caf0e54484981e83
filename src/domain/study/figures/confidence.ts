/** How far an arm's confidence can be trusted. Each function takes scored marks. */
import { type Proportion, proportion } from "../../base/statistics/Proportion.js"
import { countFrom, known, sum } from "../../base/statistics/summaries.js"
import { hasConfidence, isRight, isWrong, type Mark } from "./Mark.js"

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

const thetas = [...Array.from({ length: 20 }, (_, step) => step / 20), 0.99, 1]

export const thetaCurve = (marks: ReadonlyArray<Mark>): ReadonlyArray<ThetaPoint> => {
  if (!marks.some(hasConfidence)) return []
  const all = known(marks, ({ confidence }) => confidence)
  const ofWrong = known(marks.filter(isWrong), ({ confidence }) => confidence)
  const [reaching, wrongReaching] = [countFrom(all), countFrom(ofWrong)]
  return thetas.map((theta) => {
    const [accepted, wrong] = [reaching(theta), wrongReaching(theta)]
    return {
      theta,
      coverage: accepted / marks.length,
      error: proportion(wrong, accepted),
      error_of_all: wrong / marks.length,
    }
  })
}

/** The rows with confidence above `from` and up to `to`. The first bin has 0 too. */
export interface CalibrationBin {
  readonly from: number
  readonly to: number
  readonly mean_confidence: number
  readonly accuracy: Proportion
}

/** The bins that hold a row, out of ten. Confidence is about the first question, and so is accuracy here. */
export const calibration = (marks: ReadonlyArray<Mark>): ReadonlyArray<CalibrationBin> => {
  const bins = Array.from({ length: 10 }, (_, bin) => ({ from: bin / 10, to: (bin + 1) / 10, n: 0, right: 0, sum: 0 }))
  for (const mark of marks) {
    const { confidence } = mark
    if (confidence === null) continue
    const bin = bins.find(({ to }) => confidence <= to)
    if (bin === undefined) continue
    bin.n += 1
    bin.right += Number(isRight(mark))
    bin.sum += confidence
  }
  return bins.flatMap((bin) => {
    const accuracy = proportion(bin.right, bin.n)
    return accuracy ? [{ from: bin.from, to: bin.to, mean_confidence: bin.sum / bin.n, accuracy }] : []
  })
}

export const expectedCalibrationError = (bins: ReadonlyArray<CalibrationBin>): number | null =>
  bins.length === 0
    ? null
    : sum(bins.map(({ accuracy, mean_confidence }) => accuracy.of * Math.abs(accuracy.value - mean_confidence))) /
      sum(bins.map(({ accuracy }) => accuracy.of))
