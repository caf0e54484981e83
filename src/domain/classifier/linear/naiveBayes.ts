import type { Encoded } from "./encode.js"

const sumOf = (shares: Float32Array): number => {
  let sum = 0
  for (let at = 0; at < shares.length; at++) sum += shares[at] ?? 0
  return sum
}

/**
 * Adds to each weight the log of how often its class goes with its key, as if all classes were equally large. That
 * counts `strength` times, and for more where the key is rare. A class that never goes with a key gets nothing.
 */
export const addNaiveBayes = (
  weights: Float32Array,
  examples: ReadonlyArray<Encoded>,
  rarity: Float32Array,
  strength: number,
): void => {
  const classes = examples[0]?.target.length ?? 0
  const total = examples.reduce((sum, { shares }) => sum + sumOf(shares), 0)
  const counts = new Float64Array(rarity.length)
  for (let c = 0; c < classes; c++) {
    let ofClass = 0
    for (const { rows, shares, target } of examples) {
      const probability = target[c] ?? 0
      for (let at = 0; probability > 0 && at < rows.length; at++) {
        const row = rows[at] ?? 0
        const count = probability * (shares[at] ?? 0)
        counts[row] = (counts[row] ?? 0) + count
        ofClass += count
      }
    }
    for (let row = 0; row < counts.length; row++) {
      if (counts[row] === 0) continue
      const weight = Math.log1p(((counts[row] ?? 0) * total) / ofClass) * (rarity[row] ?? 0) ** 2
      weights[row * classes + c] = (weights[row * classes + c] ?? 0) + strength * weight
      counts[row] = 0
    }
  }
}
