import { join, resolve } from "node:path"
import { readJsonLines } from "../../scripts/model/corpus.js"
import { proportion } from "../../src/domain/base/statistics/Proportion.js"
import { percent, seconds, withRange } from "../../src/domain/base/text/numbers.js"
import type { Variant } from "../../src/domain/study/Variant.js"
import { IntentRow, runLocal } from "../local/study.js"
import { type Locale, trainPeer } from "./nlpjs.js"
import { share, table } from "./table.js"

interface IntentSet {
  readonly name: string
  readonly locale: Locale
  readonly variants: ReadonlyArray<Variant>
}

const sets: ReadonlyArray<IntentSet> = [
  { name: "banking77", locale: "en", variants: ["V0"] },
  { name: "sgd", locale: "en", variants: ["V0", "V1", "V2-chained"] },
  { name: "crosswoz", locale: "zh", variants: ["V0", "V1"] },
]

const runOurs = (folder: string, variant: Variant): ReadonlyArray<string> => {
  const {
    report,
    seconds: took,
    megabytes,
  } = runLocal(join(folder, "test.jsonl"), join(folder, "train.jsonl"), variant)
  const arm = report.arms[`candidate/${variant}`]
  const accuracy = arm && proportion(Math.round((arm.accuracy.intent ?? 0) * arm.n), arm.n)
  return [withRange(accuracy), percent(arm?.ece), seconds(took * 1000), `${megabytes} MB`]
}

const runPeer = async (folder: string, locale: Locale): Promise<ReadonlyArray<string>> => {
  const train = readJsonLines(IntentRow, join(folder, "train.jsonl"))
  const started = performance.now()
  const peer = await trainPeer(train.map((row) => ({ locale, text: row.user_message, label: row.intent })))
  const marks: Array<boolean> = []
  for (const row of readJsonLines(IntentRow, join(folder, "test.jsonl"))) {
    marks.push((await peer(locale, row.user_message)).label === row.intent)
  }
  return [share(marks, Boolean), "", seconds(performance.now() - started)]
}

export const intentTable = async (root: string, withPeer: boolean): Promise<string> => {
  const rows = [["set", "language", "classifier", "accuracy", "ECE", "time", "peak memory"]]
  for (const { name, locale, variants } of sets) {
    const folder = resolve(root, name)
    for (const variant of variants) rows.push([name, locale, `local, ${variant}`, ...runOurs(folder, variant)])
    if (withPeer) rows.push([name, locale, "NLP.js, V0", ...(await runPeer(folder, locale))])
  }
  return table("Public intent sets, with 95% intervals. The time is that of training and testing together.", rows)
}
