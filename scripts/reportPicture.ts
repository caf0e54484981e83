/**
 * Makes docs/report.png: the top of a report on BANKING77, in which `local` trained on the whole training set is held
 * against `local` trained on a third of it. The folder holds that set's `train.jsonl` and `test.jsonl`.
 *
 *   npm run picture -- FOLDER
 */
import { execFileSync } from "node:child_process"
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join, resolve } from "node:path"
import { pathToFileURL } from "node:url"
import { launchChromium } from "./chromium.js"

const [folder] = process.argv.slice(2)
if (folder === undefined) throw new Error("usage: npm run picture -- FOLDER")
const width = 1120
const scratch = mkdtempSync(join(tmpdir(), "turnout-picture-"))

const train = resolve(folder, "train.jsonl")
const lines = readFileSync(train, "utf8").trim().split("\n")
writeFileSync(join(scratch, "third.jsonl"), lines.filter((_, index) => index % 3 === 0).join("\n"))
const study = {
  title: "BANKING77: a model trained on all 10,003 rows, against one trained on a third",
  data: resolve(folder, "test.jsonl"),
  questions: {
    intent: { type: "choice", criteria: Object.fromEntries(lines.map((line) => [JSON.parse(line).intent, null])) },
  },
  candidate: { backend: "local", train },
  incumbent: { backend: "local", train: "third.jsonl" },
}
writeFileSync(join(scratch, "study.yaml"), JSON.stringify(study))

const browser = await launchChromium()
try {
  execFileSync(process.execPath, ["dist/bin/turnout.cjs", "study", "run", join(scratch, "study.yaml")])
  const page = await browser.newPage({ viewport: { width, height: 800 }, deviceScaleFactor: 1.5 })
  await page.goto(pathToFileURL(join(scratch, "report/report.html")).href)
  const gates = await page.locator(".gates").boundingBox()
  if (gates === null) throw new Error("the report shows no gates")
  const clip = { x: 0, y: 0, width, height: Math.ceil(gates.y + gates.height) + 10 }
  await page.screenshot({ path: "docs/report.png", fullPage: true, clip })
} finally {
  await browser.close()
  rmSync(scratch, { recursive: true, force: true })
}
