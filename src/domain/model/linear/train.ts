import { keyBits, pair } from "../text/hash.js"
import { rowOf } from "../text/KeyIndex.js"
import { type Bag, type Linear, shareOf, softmax } from "./Linear.js"
import { type Vocabulary, vocabularyOf } from "./vocabulary.js"

export interface Example {
  readonly bags: ReadonlyArray<Bag>
  /** The number of the right class. */
  readonly label: number
  /** Other classes that would do. */
  readonly alsoRight?: ReadonlyArray<number> | undefined
  /** Another model's logits, where this one is to learn only what that one gets wrong. */
  readonly prior?: ReadonlyArray<number> | undefined
}

export interface Recipe {
  readonly classes: number
  /** The most keys that get weights. */
  readonly keys: number
  readonly epochs: number
  /** The first step's size. It falls evenly to nothing. */
  readonly rate: number
  /** The share of keys hidden at each step, so that no answer rests on one word. */
  readonly dropout: number
  /** By how many logits the right class should win. */
  readonly margin: number
}

/** How much of an example's probability goes to the other classes that would do. */
const alsoRightShare = 0.25
/** An error this small moves no weight, which spares most of the work where there are many classes. */
const negligible = 0.003
const seed = 20260927

/** An example as the weights see it: where each known key's row starts, and what the key counts for. */
interface Encoded {
  readonly starts: Int32Array
  readonly values: Float32Array
  readonly target: Float32Array
  /** The logits before any weight is added. */
  readonly handicap: ReadonlyArray<number>
}

const encode = (
  { bags, label, alsoRight = [], prior }: Example,
  { index, rarity }: Vocabulary,
  { classes, margin }: Recipe,
): Encoded => {
  const starts: Array<number> = []
  const values: Array<number> = []
  for (const bag of bags) {
    const share = shareOf(bag)
    for (const key of bag.keys) {
      const row = rowOf(index, key)
      if (row < 0) continue
      starts.push(row * classes)
      values.push(share * (rarity[row] ?? 0))
    }
  }
  const target = new Float32Array(classes)
  for (const other of alsoRight) target[other] = alsoRightShare / alsoRight.length
  target[label] = alsoRight.length > 0 ? 1 - alsoRightShare : 1
  const handicap = Array.from(target, (share, c) => (prior?.[c] ?? 0) - (share > 0 ? margin : 0))
  return { starts: new Int32Array(starts), values: new Float32Array(values), target, handicap }
}

type Uniform = () => number

/** Uniform on [0, 1), by hashing a counter. Training draws some ten million, too many for a finer generator. */
const counterNoise = (): Uniform => {
  let draws = 0
  return () => pair(pair(seed, draws++), seed) / (1 << keyBits)
}

const shuffled = <A>(items: ReadonlyArray<A>, uniform: Uniform): ReadonlyArray<A> =>
  items
    .map((item) => ({ item, place: uniform() }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item)

/** Returns one step of gradient descent on `weights`, which it changes in place. */
const descent = (weights: Float32Array, { classes, dropout }: Recipe, uniform: Uniform) => {
  const keptStarts: Array<number> = []
  const keptValues: Array<number> = []
  return ({ starts, values, target, handicap }: Encoded, rate: number): void => {
    let kept = 0
    const logits = handicap.slice()
    for (let at = 0; at < starts.length; at++) {
      if (uniform() < dropout) continue
      const start = starts[at] ?? 0
      const value = (values[at] ?? 0) / (1 - dropout)
      for (let c = 0; c < classes; c++) logits[c] = (logits[c] ?? 0) + value * (weights[start + c] ?? 0)
      keptStarts[kept] = start
      keptValues[kept++] = value
    }
    softmax(logits).forEach((probability, c) => {
      const error = (target[c] ?? 0) - probability
      if (Math.abs(error) < negligible) return
      for (let at = 0; at < kept; at++) {
        const cell = (keptStarts[at] ?? 0) + c
        weights[cell] = (weights[cell] ?? 0) + rate * error * (keptValues[at] ?? 0)
      }
    })
  }
}

/** Folds each key's rarity into its weights and rounds them to bytes. */
const finish = (weights: Float32Array, { index, rarity }: Vocabulary, classes: number): Linear => {
  const folded = weights.map((weight, cell) => weight * (rarity[Math.floor(cell / classes)] ?? 0))
  const scale = folded.reduce((top, weight) => Math.max(top, Math.abs(weight)), 0) / 127 || 1
  return { index, classes, scale, weights: new Int8Array(folded.map((weight) => Math.round(weight / scale))) }
}

/** Softmax regression by stochastic gradient descent. The same examples always give the same weights. */
export const train = (examples: ReadonlyArray<Example>, recipe: Recipe): Linear => {
  const texts = examples.map(({ bags }) => bags)
  const vocabulary = vocabularyOf(texts, recipe.keys)
  const encoded = examples.map((example) => encode(example, vocabulary, recipe))
  const weights = new Float32Array(vocabulary.rarity.length * recipe.classes)
  const uniform = counterNoise()
  const step = descent(weights, recipe, uniform)

  const steps = recipe.epochs * encoded.length
  let left = steps
  for (let epoch = 0; epoch < recipe.epochs; epoch++) {
    for (const example of shuffled(encoded, uniform)) step(example, (recipe.rate * left--) / steps)
  }
  return finish(weights, vocabulary, recipe.classes)
}
