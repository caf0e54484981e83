import type { Encoded } from "./encode.js"

/** How much of the classes' overall mix each key starts with, in the units of a bag's shares. */
const smoothing = 1

/** For each of `keys` rows and each class, the log of how much more often the class goes with that key than with any. */
export const naiveBayes = (examples: ReadonlyArray<Encoded>, keys: number, classes: number): Float32Array => {
  const counts = new Float32Array(keys * classes)
  const ofKey = new Float32Array(keys)
  const ofClass = new Float64Array(classes)
  for (const { rows, shares, target } of examples) {
    target.forEach((probability, c) => {
      if (probability === 0) return
      rows.forEach((row, at) => {
        const count = probability * (shares[at] ?? 0)
        counts[row * classes + c] = (counts[row * classes + c] ?? 0) + count
        ofKey[row] = (ofKey[row] ?? 0) + count
        ofClass[c] = (ofClass[c] ?? 0) + count
      })
    })
  }
  const total = ofClass.reduce((sum, count) => sum + count, 0)
  return counts.map((count, cell) => {
    const seen = count === 0 ? 0 : (count * total) / (ofClass[cell % classes] ?? 1)
    return Math.log((seen + smoothing) / ((ofKey[Math.floor(cell / classes)] ?? 0) + smoothing))
  })
}
