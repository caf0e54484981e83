/**
 * How well the errors sheet finds wrong labels, beside cleanlab on the same probabilities. 5% of a set's labels are
 * changed at random, and `local` is cross-validated on it.
 *
 *     npm run bench:labels -- --python venv/bin/python --set intents/banking77
 */
import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import * as path from "node:path"
import { parseArgs } from "node:util"
import * as FastCheck from "effect/FastCheck"
import Papa from "papaparse"
import { readJsonLines } from "../scripts/model/corpus.js"
import { percent } from "../src/domain/base/text/numbers.js"
import { table } from "./accuracy/table.js"
import { IntentRow, runLocal } from "./local/study.js"
import { cliPath, runNode, temporaryHome } from "./support/commands.js"

const { python, set } = parseArgs({
  options: {
    python: { type: "string", default: "python3" },
    set: { type: "string", default: "../shared/data/intents/banking77" },
  },
}).values

const truth = readJsonLines(IntentRow, path.join(set, "train.jsonl"))
const labels = [...new Set(truth.map(({ intent }) => intent))]
const draws = FastCheck.sample(FastCheck.tuple(FastCheck.nat(99), FastCheck.nat(labels.length - 2)), {
  seed: 1,
  numRuns: truth.length,
  unbiased: true,
})
const rows = truth.map((row, at) => {
  const [percentile = 0, other = 0] = draws[at] ?? []
  return percentile < 5 ? { ...row, intent: labels.filter((label) => label !== row.intent)[other] ?? "" } : row
})
const flipped = new Set(rows.filter((row, at) => row !== truth[at]).map(({ turn_id }) => turn_id))

const data = path.join(temporaryHome(), "flipped.jsonl")
fs.writeFileSync(data, rows.map((row) => JSON.stringify(row)).join("\n"))
const { folder, report } = runLocal(data)
const exporting = ["data", "export", "study.yaml", "--errors", "report/report.json", "--out", "errors.csv"]
runNode({ args: [cliPath, ...exporting], env: { HOME: folder } })
const sheet = Papa.parse<Record<string, string>>(fs.readFileSync(path.join(folder, "errors.csv"), "utf8"), {
  header: true,
  skipEmptyLines: true,
}).data

const answers = new Map(report.rows.map(({ turn_id, arms }) => [turn_id, arms["candidate/V0"]?.[0]]))
const probabilities = rows.map(({ turn_id }) => {
  const outcome = answers.get(turn_id)
  const chances = outcome?.status === "answered" ? outcome.answers.intent?.probabilities : undefined
  return labels.map((label) => chances?.[label] ?? 0)
})
const cleanlab: { rankings: Record<string, ReadonlyArray<number>>; flagged: ReadonlyArray<number> } = JSON.parse(
  execFileSync(python, [path.join(import.meta.dirname, "local/label_issues.py")], {
    input: JSON.stringify({ labels: rows.map(({ intent }) => labels.indexOf(intent)), probabilities }),
    encoding: "utf8",
  }),
)

const line = (finder: string, taken: string, ids: ReadonlyArray<string | undefined>): ReadonlyArray<string> => {
  const found = ids.filter((id = "") => flipped.has(id)).length
  return [finder, taken, String(ids.length), percent(found / ids.length), percent(found / flipped.size)]
}
/** A CSV guards with an apostrophe an id that a spreadsheet would take for a date. */
const idOfSheet = (row: Record<string, string>): string | undefined => row.turn_id?.replace(/^'/, "")
const idAt = (at: number): string | undefined => rows[at]?.turn_id
const top = "the top, as many as were flipped"
console.log(
  table(`${flipped.size} of ${rows.length} labels flipped. A label that was wrong already counts as a false alarm.`, [
    ["finder", "rows taken", "n", "precision", "recall"],
    line("errors sheet", top, sheet.slice(0, flipped.size).map(idOfSheet)),
    ...Object.entries(cleanlab.rankings).map(([method, ranking]) =>
      line(`cleanlab, ${method}`, top, ranking.slice(0, flipped.size).map(idAt)),
    ),
    line("errors sheet", "those marked in doubt", sheet.filter((row) => row["gold in doubt"]).map(idOfSheet)),
    line("cleanlab", "those of find_label_issues", cleanlab.flagged.map(idAt)),
  ]),
)
