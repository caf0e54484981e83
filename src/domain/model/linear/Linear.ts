import type { Key } from "../text/hash.js"
import { type KeyIndex, rowOf } from "../text/KeyIndex.js"

/** Features of one kind from one text. A bag weighs the same however long its text is. */
export interface Bag {
  readonly keys: ReadonlyArray<Key>
  readonly weight: number
}

export const bag = (keys: ReadonlyArray<Key>, weight: number): Bag => ({ keys: [...new Set(keys)], weight })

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
  const logits = prior?.slice() ?? new Array<number>(classes).fill(0)
  for (const each of bags) {
    const share = shareOf(each) * scale
    for (const key of each.keys) {
      const start = rowOf(index, key) * classes
      if (start < 0) continue
      for (let c = 0; c < classes; c++) logits[c] = (logits[c] ?? 0) + share * (weights[start + c] ?? 0)
    }
  }
  return logits
}

export const softmax = (logits: ReadonlyArray<number>): Array<number> => {
  const top = Math.max(...logits)
  const odds = logits.map((logit) => Math.exp(logit - top))
  const total = odds.reduce((sum, each) => sum + each, 0)
  return odds.map((each) => each / total)
}

export const indexOfMax = (values: ReadonlyArray<number>): number => values.indexOf(Math.max(...values))
