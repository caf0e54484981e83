import { type Key, pair } from "../../base/hash.js"
import { type KeyIndex, rowOf } from "./KeyIndex.js"
import type { Token } from "./tokens.js"

/** Words and phrases, to the class of words that play their part. */
export interface Lexicon {
  /** Holds each entry, and each beginning of one. */
  readonly index: KeyIndex
  /** Each row's class, or 0 for what only begins an entry. */
  readonly classes: Uint32Array
}

/** The class of the longest entry that begins at a token, and where it ends. A literal is its own class. */
export const entryAt = (
  { index, classes }: Lexicon,
  tokens: ReadonlyArray<Token>,
  start: number,
): { readonly wordClass: Key; readonly end: number } => {
  let wordClass = tokens[start]?.kind === "literal" ? (tokens[start]?.key ?? 0) : 0
  let end = start + 1
  for (let at = start, phrase = 0; at < tokens.length; at++) {
    phrase = pair(phrase, tokens[at]?.key ?? 0)
    const row = rowOf(index, phrase)
    if (row < 0) break
    if (classes[row] === 0) continue
    wordClass = classes[row] ?? 0
    end = at + 1
  }
  return { wordClass, end }
}

/** The classes of a sentence's words, in order. */
export const classesOf = (lexicon: Lexicon, tokens: ReadonlyArray<Token>): Array<Key> => {
  const found: Array<Key> = []
  for (let start = 0; start < tokens.length; ) {
    const { wordClass, end } = entryAt(lexicon, tokens, start)
    if (wordClass !== 0) found.push(wordClass)
    start = end
  }
  return found
}
