import { type Key, keyOf, pair } from "../../src/domain/base/hash.js"
import { indexKeys, rowOf } from "../../src/domain/classifier/text/KeyIndex.js"
import type { Lexicon } from "../../src/domain/classifier/text/Lexicon.js"
import { type Simplifier, tokenise } from "../../src/domain/classifier/text/tokens.js"

type Entry = readonly [phrase: string, wordClass: string]

const plural = (word: string): string =>
  /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : /(?:[sxz]|[cs]h)$/.test(word) ? `${word}es` : `${word}s`

/** The spellings that may stand before -ed and -ing. Those that are no English do no harm. */
const stems = (verb: string): ReadonlyArray<string> => [
  verb.replace(/e$/, ""),
  verb.replace(/y$/, "i"),
  verb + verb.at(-1),
]

/** "fix" asks for work, "fixed" and "fixing" tell of it, so those forms get classes of their own. */
const inflections = ([phrase, wordClass]: Entry): ReadonlyArray<Entry> => {
  if (!/^[a-z -]+$/.test(phrase)) return []
  if (wordClass.startsWith("noun ")) return [[plural(phrase), wordClass]]
  if (!wordClass.startsWith("verb ")) return []
  const inflected = (form: string, suffix: string): Entry => [phrase.replace(/^\S+/, form), wordClass + suffix]
  const [verb = ""] = phrase.split(" ")
  return [
    inflected(plural(verb), "-s"),
    ...stems(verb).flatMap((stem) => [inflected(`${stem}ed`, "-ed"), inflected(`${stem}ing`, "-ing")]),
  ]
}

/** Reads lines of `class: entry, entry`. An entry that is spelt out wins over an inflection of another. */
export const buildLexicon = (source: string, simplifier: Simplifier): Lexicon => {
  const entries = source
    .split("\n")
    .filter((line) => /^\w/.test(line))
    .flatMap((line) => {
      const [wordClass = "", phrases = ""] = line.split(": ")
      return phrases.split(", ").map((phrase): Entry => [phrase.trim(), wordClass])
    })

  const classOf = new Map<Key, Key>()
  for (const [phrase, wordClass] of [...entries.flatMap(inflections), ...entries]) {
    let key = 0
    for (const token of tokenise(phrase, simplifier)) {
      key = pair(key, token.key)
      if (!classOf.has(key)) classOf.set(key, 0)
    }
    classOf.set(key, keyOf(`<${wordClass}>`))
  }

  const index = indexKeys(Uint32Array.from(classOf.keys()).sort())
  const classes = new Uint32Array(classOf.size)
  for (const [key, wordClass] of classOf) classes[rowOf(index, key)] = wordClass
  return { index, classes }
}
