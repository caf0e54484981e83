import { emptyState, feed, type Key, pair, seal } from "../../base/hash.js"

const space = 0x20

/** Adds each run of `shortest` to `longest` letters of a word, its two edges counted. They see through typos and endings. */
export const addLetterGrams = (into: Array<Key>, field: Key, word: string, shortest: number, longest: number): void => {
  for (let start = -1; start + shortest <= word.length + 1; start++) {
    let state = emptyState ^ field
    for (let at = start; at < start + longest && at <= word.length; at++) {
      state = feed(state, at < 0 || at === word.length ? space : word.charCodeAt(at))
      if (at - start + 1 >= shortest) into.push(seal(state))
    }
  }
}

/** Adds each item, and each two neighbours. The start counts as a neighbour of the first. */
export const addNeighbours = (into: Array<Key>, field: Key, items: ReadonlyArray<Key>): void => {
  let before = field
  for (const item of items) {
    const key = pair(field, item)
    into.push(key, pair(before, key))
    before = key
  }
}

/** Adds each two items that stand less than `reach` apart, in whichever order. */
export const addCompanions = (into: Array<Key>, field: Key, items: ReadonlyArray<Key>, reach: number): void => {
  items.forEach((item, at) => {
    for (const other of items.slice(at + 1, at + reach)) {
      into.push(pair(pair(field, Math.min(item, other)), Math.max(item, other)))
    }
  })
}
