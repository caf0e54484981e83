import { betaCdf } from "./beta.js"
import { sum } from "./summaries.js"

const maxCounted = 5000

/** P(Z ≥ z), as Student's t with a million degrees of freedom. */
const normalTail = (z: number): number => {
  const tail = betaCdf(1e6 / (1e6 + z * z), 5e5, 0.5) / 2
  return z > 0 ? tail : 1 - tail
}

/** Hoeffding's upper bound on `signFlipChance`, as its logarithm. It is in proportion to the number of clusters. */
export const logChanceBound = (differences: ReadonlyArray<number>): number =>
  -(sum(differences) ** 2) / (2 * sum(differences.map((each) => each * each)))

/**
 * The chance of a total as high as that of these whole numbers, if each were as likely to have the other sign.
 * With differences of ±1, this is McNemar's test, one-sided. It is exact for up to 5,000 that are not 0.
 */
export const signFlipChance = (differences: ReadonlyArray<number>): number => {
  // Counting takes long on thousands of clusters, where the normal curve is as good.
  const sizes = differences.filter((each) => each !== 0).map(Math.abs)
  if (sizes.length > maxCounted)
    return normalTail((sum(differences) - 1) / Math.sqrt(sum(sizes.map((size) => size * size))))

  // chances[total] is the chance that the negative ones add up to `total`. Only totals up to the one seen matter.
  const chances = new Float64Array(1 - sum(differences.filter((each) => each < 0)))
  chances[0] = 1
  for (const size of sizes) {
    for (let total = chances.length - 1; total >= 0; total--) {
      chances[total] = ((chances[total] ?? 0) + (total < size ? 0 : (chances[total - size] ?? 0))) / 2
    }
  }
  return sum(chances)
}
