/** What the router's model sees of a request. The weights of the bags were chosen by cross-validation. */

import { type Key, keyOf, pair } from "../../base/hash.js"
import { ends, tail } from "../../base/text/clip.js"
import { type Bag, bag } from "../../classifier/linear/Linear.js"
import { addCompanions, addNeighbours } from "../../classifier/text/grams.js"
import {
  lengthOf,
  type Passage,
  type Reader,
  readEnding,
  readPassage,
  type Sentence,
} from "../../classifier/text/passage.js"
import type { Request } from "../routing/Decision.js"
import { editVerbs } from "./clauses.js"

/** How much of each text is read, in UTF-16 units. This bounds the time that a guess takes. */
const lengths = { prompt: 1200, reply: 500, previousPrompt: 200 }

/** A request, read into sentences. Without a previous turn the last two are empty. */
export interface ParsedRequest {
  readonly prompt: Passage
  readonly reply: Passage
  readonly previousPrompt: Passage
}

export const parseRequest = ({ prompt, previousTurn }: Request, reader: Reader): ParsedRequest => ({
  prompt: readPassage(ends(prompt, lengths.prompt), reader),
  reply: readEnding(tail(previousTurn?.assistant_message ?? "", lengths.reply), reader),
  previousPrompt: readPassage(ends(previousTurn?.user_message ?? "", lengths.previousPrompt), reader),
})

/** Keeps a word in one place apart from the same word in another. The numbers are part of the stored weights. */
const field = {
  prompt: 1,
  stem: 2,
  company: 3,
  pasted: 4,
  opening: 5,
  ending: 6,
  lastSentence: 7,
  shape: 8,
  reply: 9,
  offer: 10,
  previousPrompt: 11,
  carriedOn: 12,
  question: 13,
  statement: 14,
  suffix: 15,
  subject: 16,
  verb: 17,
  beforeVerb: 18,
  noVerb: 19,
  object: 20,
}

type Sentences = ReadonlyArray<Sentence>

const words = (sentences: Sentences, place: Key): Array<Key> => {
  const keys: Array<Key> = []
  for (const { tokens } of sentences) for (const { key } of tokens) keys.push(pair(place, key))
  return keys
}

const classes = (sentences: Sentences, place: Key): Array<Key> => {
  const keys: Array<Key> = []
  for (const sentence of sentences) for (const key of sentence.classes) keys.push(pair(place, key))
  return keys
}

/** Words and their neighbours. A Chinese word is two or three characters, so those go by threes too. */
const phrases = (sentences: Sentences, place: Key): Array<Key> => {
  const keys: Array<Key> = []
  for (const { tokens } of sentences) {
    const items = tokens.map(({ key }) => key)
    addNeighbours(keys, place, items)
    for (let at = 2; at < tokens.length; at++) {
      if (tokens[at]?.kind === "han")
        keys.push(pair(pair(pair(place, items[at - 2] ?? 0), items[at - 1] ?? 0), items[at] ?? 0))
    }
  }
  return keys
}

/** Classes of words, their neighbours, and whether they stand in a question: "fix it" is not "did you fix it?". */
const patterns = (sentences: Sentences, place: Key): Array<Key> => {
  const keys: Array<Key> = []
  for (const sentence of sentences) {
    addNeighbours(keys, place, sentence.classes)
    const mood = pair(place, sentence.asks ? field.question : field.statement)
    for (const key of sentence.classes) keys.push(pair(mood, key))
  }
  return keys
}

/** The first and the last letters of English words, which see through most typos and endings. */
const affixes = (sentences: Sentences): Array<Key> => {
  const keys: Array<Key> = []
  for (const { tokens } of sentences) {
    for (const { kind, text } of tokens) {
      if (kind !== "word") continue
      keys.push(pair(field.stem, keyOf(text, 0, 5)))
      if (text.length > 4) keys.push(pair(field.suffix, keyOf(text, text.length - 3)))
    }
  }
  return keys
}

/** Classes that occur together, however far apart: a verb of change, and a document. */
const company = (sentences: Sentences): Array<Key> => {
  const keys: Array<Key> = []
  const reach = 14
  addCompanions(keys, field.company, [...new Set(classes(sentences, field.company))].slice(0, reach), reach)
  return keys
}

/** The first item, the first two, and so on. */
const prefixes = (items: ReadonlyArray<Key>, place: Key): Array<Key> =>
  items.map((_, at) => items.slice(0, at + 1).reduce(pair, place))

/** How a prompt opens and closes, which says more of what it asks than its middle does. */
const edges = (sentences: Sentences): Array<Key> => {
  const [first, last] = [sentences[0], sentences.at(-1)]
  if (first === undefined || last === undefined) return []
  const opening = first.tokens.slice(0, 3).map(({ key }) => key)
  const ending = last.tokens.slice(-3).map(({ key }) => key)
  const questions = [first.asks, last.asks, sentences.every(({ asks }) => asks)]
  return [
    ...prefixes(opening, field.opening),
    ...prefixes(ending.reverse(), field.ending),
    ...prefixes(first.classes.slice(0, 2), field.opening),
    ...prefixes(last.classes.slice(0, 2), field.lastSentence),
    pair(field.lastSentence, last.tokens[0]?.key ?? 0),
    questions.map(Number).reduce(pair, field.question),
  ]
}

const shape = ({ prompt, reply }: ParsedRequest): Array<Key> => {
  const measures = [
    Math.round(1.5 * Math.log2(lengthOf(prompt) + 1)),
    Math.min(prompt.said.length, 5),
    Math.min(prompt.pasted.length, 3),
    Math.min(reply.said.length, 1),
  ]
  return measures.map((measure, at) => pair(pair(field.shape, at), measure))
}

/** The reply from its closing question on, or else its last sentence: the work on offer. */
const offerOf = ({ said }: Passage): Sentences => {
  const closing = said.slice(-3)
  return closing.slice(closing.findLastIndex(({ asks }) => asks))
}

/** What tells whether a prompt brings a request of its own. */
export const wordingBags = (request: ParsedRequest): ReadonlyArray<Bag> => [
  bag(phrases(request.prompt.said, field.prompt), 1.4),
  bag(patterns(request.prompt.said, field.prompt), 0.6),
  bag(edges(request.prompt.said), 0.6),
  bag(shape(request), 0.3),
]

const detailBags = ({ said, pasted }: Passage): ReadonlyArray<Bag> => [
  bag(affixes(said), 0.5),
  bag(company(said), 0.4),
  bag([...words(pasted, field.pasted), ...classes(pasted, field.pasted)], 0.25),
]

/** What kind of work the previous turn was about. */
const subjectBags = ({ reply, previousPrompt }: ParsedRequest, place: Key, weight: number): ReadonlyArray<Bag> => [
  bag(classes(reply.said, pair(place, field.reply)), weight),
  bag(patterns(offerOf(reply), pair(place, field.offer)), weight),
  bag(classes(previousPrompt.said, pair(place, field.previousPrompt)), weight),
]

/** The previous turn in full, with weights of its own. */
const carriedBags = (request: ParsedRequest, weight: number): ReadonlyArray<Bag> => [
  ...subjectBags(request, field.carriedOn, 0.9 * weight),
  bag(words(request.reply.said, field.reply), 0.9 * weight),
  bag(phrases(offerOf(request.reply), field.offer), 1.2 * weight),
  bag(words(request.previousPrompt.said, field.previousPrompt), 0.75 * weight),
]

/**
 * All that the choice of a route rests on. The previous turn's subject counts a little for every prompt, and its words
 * as far as the prompt `carriesOn` that turn, which is a probability. The prompt's own words then count for less.
 */
export const routeBags = (
  request: ParsedRequest,
  wording: ReadonlyArray<Bag>,
  carriesOn: number,
): ReadonlyArray<Bag> => [
  ...[...wording, ...detailBags(request.prompt)].map(({ keys, weight }) => ({
    keys,
    weight: weight * (1 - carriesOn / 2),
  })),
  ...subjectBags(request, field.subject, 0.35),
  ...(carriesOn < 0.05 ? [] : carriedBags(request, carriesOn)),
]

const documents: ReadonlyArray<Key> = ["<noun document>", "<noun prose>", "<document>"].map((name) => keyOf(name))

/**
 * A clause's verb of editing, whether it names a document, and the class of word before the verb: "not" and "how to"
 * ask for no edit.
 */
const editing = ({ classes }: Sentence): Array<Key> => {
  const at = classes.findIndex((key) => editVerbs.includes(key))
  if (at < 0) return [pair(field.noVerb, 0), pair(field.noVerb, classes[0] ?? 1)]
  const verb = pair(field.verb, Number(classes.some((key) => documents.includes(key))))
  return [
    verb,
    pair(verb, classes[at] ?? 0),
    pair(verb, pair(field.object, classes[at + 1] ?? 0)),
    pair(field.beforeVerb, classes[at - 1] ?? 0),
  ]
}

/** What tells whether one clause asks for an edit. */
export const clauseBags = (clause: Sentence): ReadonlyArray<Bag> => [
  bag(phrases([clause], field.prompt), 1.2),
  bag(patterns([clause], field.prompt), 0.8),
  bag(edges([clause]), 0.7),
  bag(affixes([clause]), 0.4),
  bag(editing(clause), 0.7),
]

/** The key under which a word of the prompt has its own weights. */
export const promptKey = (word: Key): Key => pair(field.prompt, word)
