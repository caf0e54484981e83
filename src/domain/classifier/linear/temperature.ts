import { softmax } from "./Linear.js"

/** What a model said of an example that it was not trained on. */
export interface Trial {
  readonly logits: ReadonlyArray<number>
  readonly label: number
}

/** The temperatures that are tried go from 0.3 to about 10, each 5% above the last. */
const temperatureAt = (step: number): number => 0.3 * 1.05 ** step
const lastStep = 71

/** The divisor of logits under which the trials' labels are most likely. Few trials leave it near 1. */
export const fitTemperature = (trials: ReadonlyArray<Trial>): number => {
  const loss = (temperature: number): number =>
    trials.reduce(
      (sum, { logits, label }) => sum - Math.log(softmax(logits, temperature)[label] || Number.MIN_VALUE),
      Math.log(temperature) ** 2,
    )
  // The loss falls and then rises, so the lowest point is found by halving.
  let [low, high] = [0, lastStep]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (loss(temperatureAt(middle + 1)) < loss(temperatureAt(middle))) low = middle + 1
    else high = middle
  }
  return temperatureAt(low)
}
