/**
 * How fast an exported `local` classifier answers, trained on BANKING77's 10,003 rows and 77 labels. It is asked the
 * test set's messages one at a time through `loadClassifier`, and exits with 1 under 5,000 rows a second.
 */
import * as fs from "node:fs"
import * as path from "node:path"
import { loadClassifier } from "../src/index.js"
import { cliPath, runNode, temporaryHome } from "./support/commands.js"

const leastRate = 5000
const passes = 10

const dataFile = (name: string): string =>
  path.resolve(process.env.TURNOUT_TEST_SHARED ?? "../shared", "data/intents/banking77", name)
const lines = fs.readFileSync(dataFile("test.jsonl"), "utf8").trim().split("\n")
const rows: ReadonlyArray<{ user_message: string; intent: string }> = lines.map((line) => JSON.parse(line))

const HOME = temporaryHome()
const turnout = (...args: ReadonlyArray<string>): number => runNode({ args: [cliPath, ...args], env: { HOME } }).ms
const study = {
  data: dataFile("test.jsonl"),
  questions: { intent: { type: "choice", criteria: Object.fromEntries(rows.map(({ intent }) => [intent, null])) } },
  candidate: { backend: "local", train: dataFile("train.jsonl") },
  repeats: 1,
}
fs.writeFileSync(path.join(HOME, "study.yaml"), JSON.stringify(study))
fs.writeFileSync(path.join(HOME, "rows.jsonl"), `${lines.join("\n")}\n`.repeat(passes))
turnout("study", "run")
turnout("study", "export")
const file = path.join(HOME, "classifier.turnout")
const classifier = await loadClassifier(file)

const [start, cpuAtStart] = [performance.now(), process.cpuUsage()]
let right = 0
for (let pass = 0; pass < passes; pass++) {
  for (const { user_message, intent } of rows) {
    if ((await classifier.classify({ user_message })).label === intent) right++
  }
}
const { user, system } = process.cpuUsage(cpuAtStart)
const asked = passes * rows.length
const perSecond = (ms: number): number => Math.round((asked / ms) * 1000)
const rate = perSecond(performance.now() - start)

console.log(`the file: ${(fs.statSync(file).size / 1e6).toFixed(1)} MB, ${((100 * right) / asked).toFixed(1)}% right`)
console.log(`loadClassifier: ${rate} rows a second (${perSecond((user + system) / 1000)} a second of CPU time)`)
console.log(`classify --batch: ${perSecond(turnout("classify", file, "--batch", "rows.jsonl"))} rows a second`)
console.log(`classify, one text: ${Math.round(turnout("classify", file, "my card has not arrived"))} ms`)
if (rate < leastRate) process.exitCode = 1
