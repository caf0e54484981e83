import { sum } from "./summaries.js"

/** Hoeffding's upper bound on `signFlipChance`, as its logarithm. It is in proportion to the number of clusters. */
export const logChanceBound = (differences: ReadonlyArray<number>): number =>
  -(sum(differences) ** 2) / (2 * sum(differences.map((each) => each * each)))

/**
 * The exact chance of a total as high as that of these whole numbers, if each were as likely to have the other sign.
 * With differences of ±1, this is McNemar's exact test, one-sided.
 */
export const signFlipChance = (differences: ReadonlyArray<number>): number => {
  // Counting takes long on thousands of clusters, and so small a chance needs no more digits.
  const bound = Math.exp(logChanceBound(differences))
  if (sum(differences) > 0 && bound < 1e-9) return bound

  // chances[total] is the chance that the negative ones add up to `total`. Only totals up to the one seen matter.
  const chances = new Float64Array(1 - sum(differences.filter((each) => each < 0)))
  chances[0] = 1
  for (const size of differences.filter((each) => each !== 0).map(Math.abs)) {
    for (let total = chances.length - 1; total >= 0; total--) {
      chances[total] = ((chances[total] ?? 0) + (total < size ? 0 : (chances[total - size] ?? 0))) / 2
    }
  }
  return sum(chances)
}
