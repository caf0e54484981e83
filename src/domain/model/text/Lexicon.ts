import { type Key, pair } from "./hash.js"
import { type KeyIndex, rowOf } from "./KeyIndex.js"
import type { Token } from "./tokens.js"

/** Words and phrases, to the class of words that play their part. */
export interface Lexicon {
  /** Holds each entry, and each beginning of one. */
  readonly index: KeyIndex
  /** Each row's class, or 0 for what only begins an entry. */
  readonly classes: Uint32Array
}

/** The classes of a sentence's words in order, by the longest match. A thing is its own class. */
export const classesOf = ({ index, classes }: Lexicon, tokens: ReadonlyArray<Token>): Array<Key> => {
  const found: Array<Key> = []
  for (let start = 0; start < tokens.length; ) {
    let match = tokens[start]?.kind === "thing" ? (tokens[start]?.key ?? 0) : 0
    let end = start + 1
    for (let at = start, phrase = 0; at < tokens.length; at++) {
      phrase = pair(phrase, tokens[at]?.key ?? 0)
      const row = rowOf(index, phrase)
      if (row < 0) break
      if (classes[row]) [match, end] = [classes[row] ?? 0, at + 1]
    }
    if (match) found.push(match)
    start = end
  }
  return found
}
