import { type Key, keyBits } from "../../base/hash.js"

const lowBits = 16
const buckets = 1 << (keyBits - lowBits)

/** A set of keys that numbers them in rising order. Two flat arrays, so a file's bytes serve as they are. */
export interface KeyIndex {
  /** For each value of a key's high bits, the first row that has them. */
  readonly starts: Uint32Array
  /** Each row's low bits. */
  readonly lows: Uint16Array
}

/** `sorted` holds each key once, in rising order. */
export const indexKeys = (sorted: Uint32Array): KeyIndex => {
  const starts = new Uint32Array(buckets + 1)
  let row = 0
  for (let bucket = 0; bucket <= buckets; bucket++) {
    while (row < sorted.length && (sorted[row] ?? 0) >>> lowBits < bucket) row++
    starts[bucket] = row
  }
  return { starts, lows: new Uint16Array(sorted) }
}

/** The key's row, or -1. */
export const rowOf = ({ starts, lows }: KeyIndex, key: Key): number => {
  const bucket = key >>> lowBits
  const low = key & 0xffff
  const end = starts[bucket + 1] ?? 0
  for (let row = starts[bucket] ?? 0; row < end; row++) if (lows[row] === low) return row
  return -1
}
