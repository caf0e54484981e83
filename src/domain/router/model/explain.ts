import { classesOf, entryAt, type Lexicon } from "../../classifier/text/Lexicon.js"
import type { Passage, Sentence } from "../../classifier/text/passage.js"
import type { Token } from "../../classifier/text/tokens.js"
import type { Request } from "../routing/Decision.js"
import { pipelineIds } from "../routing/Pipeline.js"
import { type EmbeddedModel, guess, logitsOf } from "./EmbeddedModel.js"
import { type ParsedRequest, parseRequest } from "./features.js"
import type { WeightedWord } from "./Guess.js"

const shown = 5
/** In logits. A word that moves the guess by less is noise. */
const leastWeight = 0.05

type Word = ReadonlyArray<Token>

/** Chinese has no spaces, so what is no entry of the lexicon is taken two characters at a time. */
const wordsOf = ({ tokens }: Sentence, lexicon: Lexicon): ReadonlyArray<Word> => {
  const isLoose = (at: number): boolean => tokens[at]?.kind === "han" && entryAt(lexicon, tokens, at).end === at + 1
  const words: Array<Word> = []
  for (let start = 0; start < tokens.length; ) {
    const end = isLoose(start) && isLoose(start + 1) ? start + 2 : entryAt(lexicon, tokens, start).end
    words.push(tokens.slice(start, end))
    start = end
  }
  return words.filter(([first]) => first?.kind !== "mark" || first.text === "?")
}

const textOf = (word: Word): string => word.map(({ text }) => text).join(word[0]?.kind === "han" ? "" : " ")

/** Each word of a passage, with the tokens of all its occurrences. */
const occurrences = ({ said, pasted }: Passage, lexicon: Lexicon): ReadonlyMap<string, Word> => {
  const found = new Map<string, Word>()
  for (const word of [...said, ...pasted].flatMap((sentence) => wordsOf(sentence, lexicon))) {
    found.set(textOf(word), [...(found.get(textOf(word)) ?? []), ...word])
  }
  return found
}

const without = (passage: Passage, hidden: Word, { reader }: EmbeddedModel): Passage => {
  const hide = (sentence: Sentence): Sentence => {
    const tokens = sentence.tokens.filter((token) => !hidden.includes(token))
    const asks = sentence.asks && tokens.at(-1) === sentence.tokens.at(-1)
    return { tokens, classes: classesOf(reader.lexicon, tokens), asks }
  }
  return { said: passage.said.map(hide), pasted: passage.pasted.map(hide) }
}

/** The words without which the guess would lose most of its lead over the other pipelines. */
export const explain = (model: EmbeddedModel, request: Request): ReadonlyArray<WeightedWord> => {
  const best = pipelineIds.indexOf(guess(model, request).pipeline)
  const lead = (parsed: ParsedRequest): number => {
    const logits = logitsOf(model, parsed)
    return (
      (logits[best] ?? 0) - Math.log(logits.reduce((sum, logit, c) => (c === best ? sum : sum + Math.exp(logit)), 0))
    )
  }
  const parsed = parseRequest(request, model.reader)
  const whole = lead(parsed)

  return (["prompt", "reply"] as const)
    .flatMap((part) =>
      [...occurrences(parsed[part], model.reader.lexicon)].map(
        ([text, tokens]): WeightedWord => ({
          text,
          from: part === "prompt" ? part : "previous-turn",
          weight: whole - lead({ ...parsed, [part]: without(parsed[part], tokens, model) }),
        }),
      ),
    )
    .filter(({ weight }) => weight > leastWeight)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, shown)
}
