import { type Example, encode } from "./encode.js"
import type { Linear } from "./Linear.js"
import { addNaiveBayes } from "./naiveBayes.js"
import { type Descent, regression } from "./regression.js"
import { vocabularyOf } from "./vocabulary.js"

export interface Recipe extends Descent {
  /** The most keys that get weights. */
  readonly keys: number
  /**
   * How much of naive Bayes is added to the regression. The regression stops learning a rare word once common ones
   * explain its examples; naive Bayes learns each word by itself, which carries over better to other writers.
   */
  readonly bayes: number
}

const toBytes = (exact: Float32Array): Pick<Linear, "scale" | "weights"> => {
  let top = 0
  for (let cell = 0; cell < exact.length; cell++) top = Math.max(top, Math.abs(exact[cell] ?? 0))
  const scale = top / 127 || 1
  const weights = new Int8Array(exact.length)
  for (let cell = 0; cell < exact.length; cell++) weights[cell] = Math.floor((exact[cell] ?? 0) / scale + 0.5)
  return { scale, weights }
}

/** Fits a linear classifier and rounds its weights to bytes. The same examples always give the same weights. */
export const train = (examples: ReadonlyArray<Example>, recipe: Recipe): Linear => {
  const { classes, keys, bayes } = recipe
  const texts = examples.map(({ bags }) => bags)
  const vocabulary = vocabularyOf(texts, keys)
  const { index, rarity } = vocabulary
  const encoded = examples.map((example) => encode(example, vocabulary, classes))

  const weights = regression(encoded, rarity, recipe)
  if (bayes > 0) addNaiveBayes(weights, encoded, rarity, bayes)
  return { index, classes, ...toBytes(weights) }
}
