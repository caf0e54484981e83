import type { Key } from "../../base/hash.js"
import { indexKeys, type KeyIndex, rowOf } from "../text/KeyIndex.js"
import type { Bag } from "./Linear.js"

/** The keys that a model gives weights to. */
export interface Vocabulary {
  readonly index: KeyIndex
  /** For each row, about 1 for a key of middling frequency, less for a common one and more for a rare one. */
  readonly rarity: Float32Array
}

/** The lowest count that leaves at most `size` keys. */
const lowestCount = (counts: ReadonlyMap<Key, number>, size: number): number =>
  counts.size <= size ? 1 : (Uint32Array.from(counts.values()).sort()[counts.size - size - 1] ?? 0) + 1

/** A Map holds at most 2^24 entries, so the rarest keys are let go whenever this many have been met. */
const mostCounted = 4_000_000

const keepCommonest = (counts: Map<Key, number>, size: number): void => {
  const lowest = lowestCount(counts, size)
  for (const [key, count] of counts) if (count < lowest) counts.delete(key)
}

/** The most frequent keys of some texts, at most `size` of them. */
export const vocabularyOf = (texts: ReadonlyArray<ReadonlyArray<Bag>>, size: number): Vocabulary => {
  const counts = new Map<Key, number>()
  for (const { keys } of texts.flat()) {
    for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1)
    if (counts.size > mostCounted) keepCommonest(counts, mostCounted / 2)
  }
  keepCommonest(counts, size)

  const index = indexKeys(new Set(counts.keys()))
  const rarity = new Float32Array(counts.size)
  const middling = Math.log(1 + texts.length) / 2
  for (const [key, count] of counts) rarity[rowOf(index, key)] = Math.log(1 + texts.length / count) / middling
  return { index, rarity }
}
