import { PCGRandom } from "effect/Utils"
import { logGamma } from "./beta.js"

/** Uniform on [0, 1). */
export type Uniform = () => number

export const seeded = (seed: number): Uniform => {
  const generator = new PCGRandom(seed)
  return () => generator.number()
}

/** One draw from Binomial(trials, rate), by inversion outwards from the mode: about √trials steps. */
export const binomial = (trials: number, rate: number, uniform: Uniform): number => {
  if (trials === 0 || rate >= 1) return trials
  // A small mean is quickest counted up from 0.
  const mode = trials * rate < 10 && rate < 0.5 ? 0 : Math.floor((trials + 1) * rate)
  const odds = rate / (1 - rate)
  const ways = mode === 0 ? 0 : logGamma(trials + 1) - logGamma(mode + 1) - logGamma(trials - mode + 1)
  let above = Math.exp(ways + mode * Math.log(rate || 1) + (trials - mode) * Math.log1p(-rate))
  let below = above
  let left = uniform() - above
  for (let step = 1; left > 0 && above + below > 0; step++) {
    above *= (Math.max(0, trials - mode - step + 1) / (mode + step)) * odds
    left -= above
    if (left <= 0) return mode + step
    below *= Math.max(0, mode - step + 1) / (trials - mode + step) / odds
    left -= below
    if (left <= 0) return mode - step
  }
  return mode
}
