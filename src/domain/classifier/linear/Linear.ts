import type { Key } from "../../base/hash.js"
import { type KeyIndex, rowOf } from "../text/KeyIndex.js"

/** Features of one kind from one text, each of them once. A bag weighs the same however long its text is. */
export interface Bag {
  readonly keys: ReadonlyArray<Key>
  readonly weight: number
}

/** The key that was last met with each value of the low bits, while `bag` runs; otherwise all 0. */
const met = new Int32Array(1 << 13)

/** Drops repeated keys, in a tenth of a Set's time. A repeat gets through in the rare case that another key hid it. */
export const bag = (keys: ReadonlyArray<Key>, weight: number): Bag => {
  const mask = met.length - 1
  const distinct: Array<Key> = []
  for (const key of keys) {
    if (met[key & mask] !== key) distinct.push(key)
    met[key & mask] = key
  }
  for (const key of distinct) met[key & mask] = 0
  return { keys: distinct, weight }
}

/** What each of a bag's keys counts for. */
export const shareOf = ({ keys, weight }: Bag): number => weight / Math.sqrt(keys.length + 1)

/** A linear classifier over bags of keys. */
export interface Linear {
  readonly index: KeyIndex
  readonly classes: number
  /** A row for each key and a column for each class, in units of `scale`. */
  readonly weights: Int8Array
  readonly scale: number
}

/** Each class's logit, on top of those of another model where there is one. */
export const score = (
  { index, classes, weights, scale }: Linear,
  bags: ReadonlyArray<Bag>,
  prior?: ReadonlyArray<number>,
): Array<number> => {
  const logits: Array<number> = []
  for (let c = 0; c < classes + 3; c++) logits.push(prior?.[c] ?? 0)
  for (const each of bags) {
    const starts: Array<number> = []
    for (const key of each.keys) {
      const row = rowOf(index, key)
      if (row >= 0) starts.push(row * classes)
    }
    const share = shareOf(each) * scale
    // Four classes in one pass over the keys take half the time. What is summed past the last class is cut off below.
    for (let c = 0; c < classes; c += 4) {
      let first = 0
      let second = 0
      let third = 0
      let fourth = 0
      for (let at = 0; at < starts.length; at++) {
        const cell = (starts[at] ?? 0) + c
        first += weights[cell] ?? 0
        second += weights[cell + 1] ?? 0
        third += weights[cell + 2] ?? 0
        fourth += weights[cell + 3] ?? 0
      }
      logits[c] = (logits[c] ?? 0) + share * first
      logits[c + 1] = (logits[c + 1] ?? 0) + share * second
      logits[c + 2] = (logits[c + 2] ?? 0) + share * third
      logits[c + 3] = (logits[c + 3] ?? 0) + share * fourth
    }
  }
  return logits.slice(0, classes)
}

/** Probabilities from logits, which are first divided by the temperature. */
export const softmax = (logits: ArrayLike<number>, temperature = 1): Array<number> => {
  let top = Number.NEGATIVE_INFINITY
  for (let c = 0; c < logits.length; c++) top = Math.max(top, logits[c] ?? 0)
  const chances: Array<number> = []
  let total = 0
  for (let c = 0; c < logits.length; c++) {
    const odds = Math.exp(((logits[c] ?? 0) - top) / temperature)
    chances.push(odds)
    total += odds
  }
  for (let c = 0; c < logits.length; c++) chances[c] = (chances[c] ?? 0) / total
  return chances
}

export const indexOfMax = (values: ReadonlyArray<number>): number => values.indexOf(Math.max(...values))
