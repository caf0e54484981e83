import type { Encoded } from "./encode.js"

/** How much of the classes' overall mix each key starts with, in the units of a bag's shares. */
const smoothing = 1

/**
 * Adds to each weight the log of how much more often its class goes with its key than with any key. That counts
 * `strength` times, and for more where the key is rare.
 */
export const addNaiveBayes = (
  weights: Float32Array,
  examples: ReadonlyArray<Encoded>,
  rarity: Float32Array,
  strength: number,
): void => {
  const classes = examples[0]?.target.length ?? 0
  const counts = new Float32Array(weights.length)
  const ofKey = new Float32Array(rarity.length)
  const ofClass = new Float64Array(classes)
  for (const { rows, shares, target } of examples) {
    for (let c = 0; c < classes; c++) {
      const probability = target[c] ?? 0
      for (let at = 0; probability > 0 && at < rows.length; at++) {
        const row = rows[at] ?? 0
        const count = probability * (shares[at] ?? 0)
        counts[row * classes + c] = (counts[row * classes + c] ?? 0) + count
        ofKey[row] = (ofKey[row] ?? 0) + count
        ofClass[c] = (ofClass[c] ?? 0) + count
      }
    }
  }

  const total = ofClass.reduce((sum, count) => sum + count, 0)
  const logRatio = (seen: number, row: number): number =>
    Math.fround(Math.log((seen + smoothing) / ((ofKey[row] ?? 0) + smoothing)))
  for (let row = 0, cell = 0; row < rarity.length; row++) {
    // Most classes never go with a key, and share one logarithm.
    const ifNever = logRatio(0, row)
    const boost = (rarity[row] ?? 0) ** 2
    for (let c = 0; c < classes; c++, cell++) {
      const count = counts[cell] ?? 0
      const weight = count === 0 ? ifNever : logRatio((count * total) / (ofClass[c] ?? 1), row)
      weights[cell] = (weights[cell] ?? 0) + strength * weight * boost
    }
  }
}
