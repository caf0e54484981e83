import { keyBits } from "../../base/hash.js"
import { indexKeys, type KeyIndex } from "../text/KeyIndex.js"
import type { Bag } from "./Linear.js"

/** The keys that a model gives weights to. */
export interface Vocabulary {
  readonly index: KeyIndex
  /** For each row, about 1 for a key of middling frequency, less for a common one and more for a rare one. */
  readonly rarity: Float32Array
}

const digitBits = keyBits / 3

/** Sorts keys in three passes of ten bits, several times as fast as the built-in sort or a count in a Map. */
const radixSort = (keys: Uint32Array): Uint32Array => {
  const mask = (1 << digitBits) - 1
  let [from, to]: [Uint32Array, Uint32Array] = [keys, new Uint32Array(keys.length)]
  for (let shift = 0; shift < keyBits; shift += digitBits) {
    const next = new Uint32Array(mask + 2)
    for (let at = 0; at < from.length; at++) {
      const after = (((from[at] ?? 0) >>> shift) & mask) + 1
      next[after] = (next[after] ?? 0) + 1
    }
    for (let digit = 1; digit <= mask; digit++) next[digit] = (next[digit] ?? 0) + (next[digit - 1] ?? 0)
    for (let at = 0; at < from.length; at++) {
      const digit = ((from[at] ?? 0) >>> shift) & mask
      const place = next[digit] ?? 0
      to[place] = from[at] ?? 0
      next[digit] = place + 1
    }
    ;[from, to] = [to, from]
  }
  return from
}

/** Each key of some bags once, in rising order, and how many of the bags have it. */
const countKeys = (bags: ReadonlyArray<Bag>): { readonly keys: Uint32Array; readonly counts: Uint32Array } => {
  const all = new Uint32Array(bags.reduce((count, { keys }) => count + keys.length, 0))
  let filled = 0
  for (const { keys } of bags) {
    all.set(keys, filled)
    filled += keys.length
  }
  const keys = radixSort(all)
  const counts = new Uint32Array(keys.length)
  let last = -1
  for (let at = 0; at < keys.length; at++) {
    if (last < 0 || keys[at] !== keys[last]) keys[++last] = keys[at] ?? 0
    counts[last] = (counts[last] ?? 0) + 1
  }
  return { keys: keys.subarray(0, last + 1), counts: counts.subarray(0, last + 1) }
}

/** The most frequent keys of some texts, at most `size` of them. */
export const vocabularyOf = (texts: ReadonlyArray<ReadonlyArray<Bag>>, size: number): Vocabulary => {
  const { keys, counts } = countKeys(texts.flat())
  const tooRare = keys.length <= size ? 0 : (counts.slice().sort()[keys.length - size - 1] ?? 0)
  const middling = Math.log(1 + texts.length) / 2
  return {
    index: indexKeys(keys.filter((_, at) => (counts[at] ?? 0) > tooRare)),
    rarity: new Float32Array(counts.filter((count) => count > tooRare)).map(
      (count) => Math.log(1 + texts.length / count) / middling,
    ),
  }
}
