/** NLP.js as its own quick start sets it up: one neural classifier for each language, with that language's stemmer. */
import { createRequire } from "node:module"
import { keyOf } from "../../src/domain/base/hash.js"

export type Locale = "en" | "zh"

export interface Utterance {
  readonly locale: Locale
  readonly text: string
  readonly label: string
}

export type Peer = (locale: Locale, text: string) => Promise<{ readonly label: string; readonly confidence: number }>

/** The part of its API that is used here. It ships no types. */
interface Nlp {
  readonly addLanguage: (locale: string) => void
  readonly addDocument: (locale: string, text: string, intent: string) => void
  readonly train: () => Promise<unknown>
  readonly classify: (
    locale: string,
    text: string,
  ) => Promise<{ readonly classifications: ReadonlyArray<{ readonly intent: string; readonly score: number }> }>
}

const require = createRequire(import.meta.url)

export const trainPeer = async (utterances: ReadonlyArray<Utterance>): Promise<Peer> => {
  const container = await require("@nlpjs/core").containerBootstrap()
  container.use(require("@nlpjs/lang-en").LangEn)
  container.use(require("@nlpjs/lang-zh").LangZh)
  const settings = { container, autoLoad: false, autoSave: false, nlu: { log: false, useNoneFeature: false } }
  const nlp: Nlp = new (require("@nlpjs/nlp").Nlp)(settings)
  for (const locale of new Set(utterances.map(({ locale }) => locale))) nlp.addLanguage(locale)
  // It learns in the order given, and loses 30 points on a file that is sorted by label.
  const shuffled = utterances.toSorted((a, b) => keyOf(a.text) - keyOf(b.text))
  for (const { locale, text, label } of shuffled) nlp.addDocument(locale, text, label)
  await nlp.train()
  return async (locale, text) => {
    const [best] = (await nlp.classify(locale, text)).classifications
    return { label: best?.intent ?? "", confidence: best?.score ?? 0 }
  }
}
