import { type Key, keyOf } from "../../base/hash.js"
import { classesOf, type Lexicon } from "./Lexicon.js"
import { type Simplifier, type Token, tokenise } from "./tokens.js"

/** What the model knows of language before it is trained. */
export interface Reader {
  readonly simplifier: Simplifier
  readonly lexicon: Lexicon
}

export interface Sentence {
  readonly tokens: ReadonlyArray<Token>
  readonly classes: ReadonlyArray<Key>
  readonly asks: boolean
}

/** A message, parted into what its writer said and what they pasted. */
export interface Passage {
  readonly said: ReadonlyArray<Sentence>
  readonly pasted: ReadonlyArray<Sentence>
}

const fence = /^\s*(?:```|~~~)/
const fences = /^[ \t]*(?:```|~~~)/gm
/** How a line of a terminal, a log, a stack trace, a diff or a program begins or ends. */
const machineLine =
  /^\s*(?:[$❯➜│┃|{}<⎿✗×]|at \S+ ?\(|File "|Traceback|\[?\d[\d:/-]{6}|\[?(?:ERROR|WARN|INFO|DEBUG|FAIL)|[\w.]*(?:Error|Exception|error|warning|fatal)[:[]|npm (?:ERR|error)|@@|\+\+\+|PS [A-Z]:|"[\w-]+":|\/\/)|[{}]\s*$|\);\s*$|^(?: {4}|\t)\s*[^\s\d*-]/
const hasChinese = /[\u4e00-\u9fff]{2}/

/** Many type a space where a comma would stand. */
const chinesePause = / (?<=[\u4e00-\u9fff] ) *(?=[\u4e00-\u9fff])|、/g

const question = keyOf("?")
const questionParticle = keyOf("<particle>")
const closers = new Set([question, keyOf("."), keyOf("!"), keyOf(";")])
/** Markdown's marks would only part words that belong together. */
const decoration = new Set(["*", "`", "#", "|"].map((mark) => keyOf(mark)))

const addSentence = (into: Array<Sentence>, tokens: ReadonlyArray<Token>, lexicon: Lexicon): void => {
  if (tokens.length === 0) return
  const classes = classesOf(lexicon, tokens)
  const asks = tokens.at(-1)?.key === question || classes.at(-1) === questionParticle
  if (asks || tokens.some(({ kind }) => kind !== "mark")) into.push({ tokens, classes, asks })
}

const addLine = (into: Array<Sentence>, line: string, { simplifier, lexicon }: Reader): void => {
  let tokens: Array<Token> = []
  for (const token of tokenise(line.replace(chinesePause, ","), simplifier)) {
    if (token.kind === "mark" && decoration.has(token.key)) continue
    tokens.push(token)
    if (token.kind !== "mark" || !closers.has(token.key)) continue
    addSentence(into, tokens, lexicon)
    tokens = []
  }
  addSentence(into, tokens, lexicon)
}

/** `fenced` is for a text that starts inside a block of code. */
export const readPassage = (text: string, reader: Reader, fenced = false): Passage => {
  const said: Array<Sentence> = []
  const pasted: Array<Sentence> = []
  let inBlock = fenced
  for (const line of text.normalize("NFKC").split("\n")) {
    if (fence.test(line)) inBlock = !inBlock
    else if (line !== "")
      addLine(inBlock || (machineLine.test(line) && !hasChinese.test(line)) ? pasted : said, line, reader)
  }
  return { said, pasted }
}

/** The end of a finished text, in which a fence without a partner closes a block whose start was cut off. */
export const readEnding = (text: string, reader: Reader): Passage =>
  readPassage(text, reader, (text.match(fences) ?? []).length % 2 === 1)

/** How many tokens its writer said. */
export const lengthOf = ({ said }: Passage): number => said.reduce((count, { tokens }) => count + tokens.length, 0)
