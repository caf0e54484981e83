import * as Effect from "effect/Effect"
import { LabelledPrompt, readCorpus, readJsonLines } from "../../scripts/model/corpus.js"
import { mean } from "../../src/domain/base/statistics/summaries.js"
import { percent } from "../../src/domain/base/text/numbers.js"
import { guess } from "../../src/domain/router/model/EmbeddedModel.js"
import { defaultThreshold } from "../../src/domain/router/model/Guess.js"
import { pipelineNamed, pipelines } from "../../src/domain/router/routing/Pipeline.js"
import { readShipped } from "../../src/layers/router/model/routeModelFile.js"
import { type Locale, trainPeer } from "./nlpjs.js"
import { share, table } from "./table.js"

interface Marked {
  readonly locale: Locale
  readonly confidence: number
  readonly acceptable: boolean
  readonly light: boolean
}

const localeOf = ({ lang }: LabelledPrompt): Locale => (lang === "en" ? "en" : "zh")

const mark = (row: LabelledPrompt, label: string, confidence: number): Marked => {
  const pipeline = pipelineNamed(label)
  return {
    locale: localeOf(row),
    confidence,
    acceptable: [row.route, ...(row.also_ok ?? [])].some((route) => route === pipeline),
    light: pipeline !== undefined && pipelines[pipeline].light,
  }
}

const markOurs = (rows: ReadonlyArray<LabelledPrompt>): ReadonlyArray<Marked> => {
  const router = Effect.runSync(readShipped)
  return rows.map((row) => {
    const { pipeline, confidence } = guess(router, { prompt: row.prompt, previousTurn: row.previous_turn ?? undefined })
    return mark(row, pipeline, confidence)
  })
}

/** NLP.js takes one text, so it reads the prompt alone. */
const markPeer = async (rows: ReadonlyArray<LabelledPrompt>): Promise<ReadonlyArray<Marked>> => {
  const peer = await trainPeer(
    readCorpus().map((row) => ({ locale: localeOf(row), text: row.prompt, label: row.route })),
  )
  const marked: Array<Marked> = []
  for (const row of rows) {
    const { label, confidence } = await peer(localeOf(row), row.prompt)
    marked.push(mark(row, label, confidence))
  }
  return marked
}

const decidedAt = (threshold: number, marked: ReadonlyArray<Marked>): ReadonlyArray<Marked> =>
  marked.filter(({ light, confidence }) => light && confidence >= threshold)

/** The threshold at which a router decides `count` prompts, ties aside. */
const thresholdFor = (count: number, marked: ReadonlyArray<Marked>): number =>
  decidedAt(0, marked).toSorted((a, b) => b.confidence - a.confidence)[count - 1]?.confidence ?? 1

const alone = (threshold: number, marked: ReadonlyArray<Marked>): ReadonlyArray<string> => {
  const decided = decidedAt(threshold, marked)
  return [share(marked, (row) => decided.includes(row)), share(decided, ({ acceptable }) => !acceptable)]
}

const byLanguage = (router: string, threshold: number, marked: ReadonlyArray<Marked>) =>
  ["all", "en", "zh"].map((language): ReadonlyArray<string> => {
    const own = marked.filter(({ locale }) => language === "all" || locale === language)
    return [router, language, String(own.length), share(own, ({ acceptable }) => acceptable), ...alone(threshold, own)]
  })

const calibration = (marked: ReadonlyArray<Marked>): ReadonlyArray<ReadonlyArray<string>> =>
  [0, 0.5, 0.7, 0.8, 0.9, 0.95].map((low, at, lows) => {
    const own = marked.filter(({ confidence }) => confidence >= low && confidence < (lows[at + 1] ?? 2))
    const stated = percent(mean(own.map(({ confidence }) => confidence)))
    return [String(low), String(own.length), stated, share(own, ({ acceptable }) => acceptable), ...alone(low, marked)]
  })

export const promptTables = async (
  file: string,
  sources: ReadonlyArray<string> | undefined,
  withPeer: boolean,
): Promise<string> => {
  const rows = readJsonLines(LabelledPrompt, file).filter(({ source = "" }) => sources?.includes(source) ?? true)
  const ours = markOurs(rows)
  const peer = withPeer ? await markPeer(rows) : undefined
  const decided = decidedAt(defaultThreshold, ours).length
  return [
    table(`Real prompts, 95% intervals. turnout decides from ${defaultThreshold}; NLP.js as many, and all that tie.`, [
      ["router", "language", "n", "best guess acceptable", "decided alone", "wrong among those"],
      ...byLanguage("turnout", defaultThreshold, ours),
      ...(peer ? byLanguage("NLP.js", thresholdFor(decided, peer), peer) : []),
    ]),
    table("turnout by band of confidence, and with the threshold at the foot of each band.", [
      ["from", "n", "mean confidence", "acceptable", "decided alone", "wrong among those"],
      ...calibration(ours),
    ]),
  ].join("\n")
}
