import { softmax } from "./Linear.js"

/** What a model said of an example that it was not trained on. */
export interface Trial {
  readonly logits: ReadonlyArray<number>
  readonly label: number
}

export const tempered = (logits: ReadonlyArray<number>, temperature: number): Array<number> =>
  softmax(logits.map((logit) => logit / temperature))

/** From 0.3 to about 10, each 5% above the last. */
const temperatures = Array.from({ length: 72 }, (_, step) => 0.3 * 1.05 ** step)

/** The divisor of logits under which the trials' labels are most likely. Few trials leave it near 1. */
export const fitTemperature = (trials: ReadonlyArray<Trial>): number => {
  const loss = (temperature: number): number =>
    trials.reduce(
      (sum, { logits, label }) => sum - Math.log(tempered(logits, temperature)[label] || Number.MIN_VALUE),
      Math.log(temperature) ** 2,
    )
  return temperatures
    .map((temperature) => ({ temperature, loss: loss(temperature) }))
    .reduce((best, next) => (next.loss < best.loss ? next : best)).temperature
}
