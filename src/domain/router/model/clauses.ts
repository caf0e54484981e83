/** Cuts a prompt into the parts that may each ask for something of their own. */

import { type Key, keyOf } from "../../base/hash.js"
import { classesOf, entryAt, type Lexicon } from "../../classifier/text/Lexicon.js"
import type { Passage, Sentence } from "../../classifier/text/passage.js"
import type { Token } from "../../classifier/text/tokens.js"

const verbClasses = (names: string): ReadonlyArray<Key> => names.split(" ").map((name) => keyOf(`<verb ${name}>`))

/** Classes of `corpus/word-classes.txt`. */
export const editVerbs: ReadonlyArray<Key> = verbClasses(
  "repair add change remove rename build restructure improve behave ensure",
)
const otherVerbs = verbClasses("write reword explain explore discuss check review run git ship undo go use show")
const politeAsk = keyOf("<can-you>")

/** Words that join two asks, or two objects of one verb. Chinese is in both scripts, and spaces are left out. */
const conjunctions = "and n & + plus aswellas 和 跟 与 與 及".split(" ")
/** Other words and marks at which an ask may end. */
const breaks = [
  ", : — - > → andthen then but also aswell while before after once so",
  "并 並 且 并且 並且 再 就 但 但是 后 後 完 之后 之後 以后 以後 然后 然後 接着 接著 的话 的話",
  "顺便 順便 顺手 順手 顺带 順帶 直接 另外 同时 同時 还有 還有",
].flatMap((list) => list.split(" "))
const boundaries: ReadonlySet<string> = new Set([...conjunctions, ...breaks])

const beforeNoun = "the a an its their our my in from to".split(" ")

const beforeVerb = "i we you it they that which not dont cant didnt can could should would will me".split(" ")
const bareObjects = "it them any anything what whats whatever everything".split(" ")

interface Part {
  readonly tokens: Array<Token>
  /** Whether a conjunction joins it to the part before. */
  readonly isJoined: boolean
  /** Where its first verb of editing lies among its tokens, or else its first verb. */
  verb?: { readonly start: number; readonly end: number; readonly edits: boolean }
}

const textOf = (tokens: ReadonlyArray<Token>, start: number, end: number): string => {
  let text = ""
  for (let at = start; at < end; at++) text += tokens[at]?.text ?? ""
  return text
}

/** Whether a verb of editing opens a second ask with no mark before it: "review my diff fix any bugs". */
const runsOn = ({ tokens, verb }: Part, next: Token | undefined): boolean => {
  const last = tokens.at(-1)?.text ?? ""
  return (
    verb?.start === 0 &&
    bareObjects.includes(next?.text ?? "") &&
    !beforeNoun.includes(last) &&
    !beforeVerb.includes(last)
  )
}

const partsOf = (tokens: ReadonlyArray<Token>, lexicon: Lexicon): ReadonlyArray<Part> => {
  let part: Part = { tokens: [], isJoined: false }
  const parts = [part]
  for (let start = 0; start < tokens.length; ) {
    // A word of the lexicon is taken whole, so the 并 of 合并 ends nothing.
    const { wordClass, end } = entryAt(lexicon, tokens, start)
    const isPair = end === start + 1 && tokens[start]?.kind === "han" && boundaries.has(textOf(tokens, start, end + 1))
    const word = tokens.slice(start, isPair ? end + 1 : end)
    const text = textOf(word, 0, word.length)
    start += word.length
    if (boundaries.has(text)) {
      part = { tokens: [], isJoined: conjunctions.includes(text) }
      parts.push(part)
    } else if (word[0]?.kind !== "mark") {
      const edits = editVerbs.includes(wordClass)
      if (edits && runsOn(part, tokens[start])) {
        part = { tokens: [], isJoined: false }
        parts.push(part)
      }
      const { length } = part.tokens
      if (edits ? !part.verb?.edits : !part.verb && otherVerbs.includes(wordClass)) {
        part.verb = { start: length, end: length + word.length, edits }
      }
      part.tokens.push(...word)
    }
  }
  return parts.filter(({ tokens }) => tokens.length > 0)
}

/** "The code for the retry option" has no verb of its own, and "deprecate it" has one that the lexicon lacks. */
const isNounPhrase = ({ tokens, verb }: Part, lexicon: Lexicon): boolean =>
  beforeNoun.includes(tokens[0]?.text ?? "") ||
  (!verb && (tokens[0]?.kind !== "word" || entryAt(lexicon, tokens, 0).wordClass !== 0))

/** A part with no verb shares its neighbour's: "update the docs and the code", or 代码和文档都要改. */
const withVerb = (
  part: Part,
  before: Part | undefined,
  after: Part | undefined,
  lexicon: Lexicon,
): ReadonlyArray<Token> => {
  if (!isNounPhrase(part, lexicon)) return part.tokens
  if (part.isJoined && before?.verb) return [...before.tokens.slice(0, before.verb.end), ...part.tokens]
  if (after?.isJoined && after.verb?.start) return [...part.tokens, ...after.tokens.slice(after.verb.start - 1)]
  return part.tokens
}

/** The clauses of what a passage's writer said, without their punctuation. */
export const clausesOf = ({ said }: Passage, lexicon: Lexicon): ReadonlyArray<Sentence> =>
  said.flatMap((sentence) => {
    const asks = sentence.asks && !sentence.classes.includes(politeAsk)
    return partsOf(sentence.tokens, lexicon).map((part, at, parts) => {
      const tokens = withVerb(part, parts[at - 1], parts[at + 1], lexicon)
      return { tokens, classes: classesOf(lexicon, tokens), asks }
    })
  })
