import { type Example, encode } from "./encode.js"
import type { Linear } from "./Linear.js"
import { naiveBayes } from "./naiveBayes.js"
import { type Descent, regression } from "./regression.js"
import { finish, type Steps } from "./Steps.js"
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

/** Fits a linear classifier and rounds its weights to bytes. The same examples always give the same weights. */
export function* trainInSteps(examples: ReadonlyArray<Example>, recipe: Recipe): Steps<Linear> {
  const { classes, keys, bayes } = recipe
  const texts = examples.map(({ bags }) => bags)
  const vocabulary = vocabularyOf(texts, keys)
  const { index, rarity } = vocabulary
  const encoded = examples.map((example) => encode(example, vocabulary, classes))

  const weights = yield* regression(encoded, rarity, recipe)
  if (bayes > 0) {
    naiveBayes(encoded, rarity.length, classes).forEach((weight, cell) => {
      weights[cell] = (weights[cell] ?? 0) + bayes * weight * (rarity[Math.floor(cell / classes)] ?? 0) ** 2
    })
  }
  const scale = weights.reduce((top, weight) => Math.max(top, Math.abs(weight)), 0) / 127 || 1
  return { index, classes, scale, weights: new Int8Array(weights.map((weight) => Math.round(weight / scale))) }
}

export const train = (examples: ReadonlyArray<Example>, recipe: Recipe): Linear =>
  finish(trainInSteps(examples, recipe))
