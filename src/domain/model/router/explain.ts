import { pipelineIds } from "../../routing/Pipeline.js"
import type { Request } from "../../routing/Turn.js"
import { classesOf } from "../text/Lexicon.js"
import type { Passage, Sentence } from "../text/passage.js"
import type { Token } from "../text/tokens.js"
import { type Reading, readRequest } from "./features.js"
import type { Evidence } from "./Guess.js"
import { guess, logitsOf, type Router } from "./Router.js"

const shown = 5
/** In logits. A word that moves the guess by less is noise. */
const leastWeight = 0.05

type Word = ReadonlyArray<Token>

/** Chinese has no spaces, so any two neighbouring characters are tried as a word. */
const wordsOf = ({ tokens }: Sentence): ReadonlyArray<Word> =>
  tokens.flatMap((token, at) => {
    const [before, next] = [tokens[at - 1], tokens[at + 1]]
    if (token.kind !== "han") return token.kind === "mark" && token.text !== "?" ? [] : [[token]]
    if (next?.kind === "han") return [[token, next]]
    return before?.kind === "han" ? [] : [[token]]
  })

const textOf = (word: Word): string => word.map(({ text }) => text).join("")

/** Each word of a passage, with the tokens of all its occurrences. */
const occurrences = ({ said, pasted }: Passage): ReadonlyMap<string, Word> => {
  const found = new Map<string, Word>()
  for (const word of [...said, ...pasted].flatMap(wordsOf)) {
    found.set(textOf(word), [...(found.get(textOf(word)) ?? []), ...word])
  }
  return found
}

const without = (passage: Passage, hidden: Word, { reader }: Router): Passage => {
  const hide = (sentence: Sentence): Sentence => {
    const tokens = sentence.tokens.filter((token) => !hidden.includes(token))
    const asks = sentence.asks && tokens.at(-1) === sentence.tokens.at(-1)
    return { tokens, classes: classesOf(reader.lexicon, tokens), asks }
  }
  return { said: passage.said.map(hide), pasted: passage.pasted.map(hide) }
}

/** The words without which the guess would lose most of its lead over the other pipelines. */
export const explain = (router: Router, request: Request): ReadonlyArray<Evidence> => {
  const best = pipelineIds.indexOf(guess(router, request).pipeline)
  const lead = (reading: Reading): number => {
    const logits = logitsOf(router, reading)
    return (
      (logits[best] ?? 0) - Math.log(logits.reduce((sum, logit, c) => (c === best ? sum : sum + Math.exp(logit)), 0))
    )
  }
  const reading = readRequest(request, router.reader)
  const whole = lead(reading)

  const weighed = (["prompt", "reply"] as const)
    .flatMap((part) =>
      [...occurrences(reading[part])].map(([text, tokens]) => {
        const weight = whole - lead({ ...reading, [part]: without(reading[part], tokens, router) })
        const evidence: Evidence = { text, from: part === "prompt" ? part : "previous-turn", weight }
        return { evidence, tokens }
      }),
    )
    .filter(({ evidence }) => evidence.weight > leastWeight)
    .sort((a, b) => b.evidence.weight - a.evidence.weight)

  const taken: typeof weighed = []
  for (const word of weighed) {
    const overlaps = taken.some(({ tokens }) => tokens.some((token) => word.tokens.includes(token)))
    if (!overlaps && taken.length < shown) taken.push(word)
  }
  return taken.map(({ evidence }) => evidence)
}
