import { pipelineIds } from "../../routing/Pipeline.js"
import type { Request } from "../../routing/Turn.js"
import { ends, tail } from "../../text/clip.js"
import { type Bag, type Linear, score, softmax } from "../linear/Linear.js"
import { type Key, keyOf, pair } from "../text/hash.js"
import type { Evidence, Guess } from "./Guess.js"

export type Router = Linear

const wordsOf = (text: string): ReadonlyArray<string> => text.toLowerCase().match(/[a-z]+|[\u4e00-\u9fff?？]/g) ?? []

const bagOf = (text: string, field: Key, weight: number): Bag => {
  const words = wordsOf(text).map((word) => pair(field, keyOf(word)))
  return { keys: [...words, ...words.map((word, at) => pair(words[at - 1] ?? field, word))], weight }
}

export const bagsOf = ({ prompt, previousTurn }: Request): ReadonlyArray<Bag> => [
  bagOf(ends(prompt, 2000), 1, 1),
  bagOf(tail(previousTurn?.assistant_message ?? "", 200), 2, 0.6),
]

export const guess = (router: Router, request: Request): Guess => {
  const chances = softmax(score(router, bagsOf(request)))
  const ranking = pipelineIds
    .map((pipeline, at) => ({ pipeline, confidence: chances[at] ?? 0 }))
    .sort((a, b) => b.confidence - a.confidence)
  return { pipeline: "chat", confidence: 0, ...ranking[0], ranking }
}

export const explain = (router: Router, request: Request): ReadonlyArray<Evidence> => {
  const best = pipelineIds.indexOf(guess(router, request).pipeline)
  return [...new Set(wordsOf(ends(request.prompt, 2000)))]
    .map((text): Evidence => ({ text, from: "prompt", weight: score(router, bagsOf({ prompt: text }))[best] ?? 0 }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, 5)
}
