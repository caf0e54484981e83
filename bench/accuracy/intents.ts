import { execFileSync } from "node:child_process"
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join, resolve } from "node:path"
import * as Schema from "effect/Schema"
import { readJsonLines } from "../../scripts/model/corpus.js"
import { proportion } from "../../src/domain/base/statistics/Proportion.js"
import { percent, seconds, withRange } from "../../src/domain/base/text/numbers.js"
import type { Report } from "../../src/domain/study/report/Report.js"
import type { Variant } from "../../src/domain/study/Variant.js"
import { packageRoot } from "../../src/layers/base/packageRoot.js"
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

const Row = Schema.Struct({ user_message: Schema.String, intent: Schema.String })

/** Makes the command print its own peak memory, in kB, as its last line. */
const printPeak = 'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))'

/** Runs a study as a user would, so the time and memory are the whole command's. */
const runOurs = (folder: string, variant: Variant): ReadonlyArray<string> => {
  const train = join(folder, "train.jsonl")
  const criteria = Object.fromEntries(readJsonLines(Row, train).map(({ intent }) => [intent, null]))
  const study = {
    data: join(folder, "test.jsonl"),
    questions: { intent: { type: "choice", criteria } },
    candidate: { backend: "local", train },
    variants: [variant],
    repeats: 1,
  }
  const work = mkdtempSync(join(tmpdir(), "turnout-bench-"))
  try {
    writeFileSync(join(work, "study.yaml"), JSON.stringify(study))
    const command = [join(packageRoot, "dist/bin/turnout.cjs"), "study", "run", "study.yaml", "--out", "."]
    const started = performance.now()
    const output = execFileSync(process.execPath, ["--import", printPeak, ...command], { cwd: work, encoding: "utf8" })
    const took = performance.now() - started
    const { arms } = JSON.parse(readFileSync(join(work, "report.json"), "utf8")) as Report
    const arm = arms[`candidate/${variant}`]
    const accuracy = arm && proportion(Math.round((arm.accuracy.intent ?? 0) * arm.n), arm.n)
    const peak = Number(output.trim().split("\n").at(-1))
    return [withRange(accuracy), percent(arm?.ece), seconds(took), `${Math.round(peak / 1024)} MB`]
  } finally {
    rmSync(work, { recursive: true, force: true })
  }
}

const runPeer = async (folder: string, locale: Locale): Promise<ReadonlyArray<string>> => {
  const train = readJsonLines(Row, join(folder, "train.jsonl"))
  const started = performance.now()
  const peer = await trainPeer(train.map((row) => ({ locale, text: row.user_message, label: row.intent })))
  const marks: Array<boolean> = []
  for (const row of readJsonLines(Row, join(folder, "test.jsonl"))) {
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
