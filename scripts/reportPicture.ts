/** Makes docs/report.png: the top of the report of the study that `turnout study init` writes. */
import { execFileSync } from "node:child_process"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { launchChromium } from "./chromium.js"

const width = 1120
const scratch = mkdtempSync(join(tmpdir(), "turnout-picture-"))
const study = join(scratch, "my-study")
const turnout = (...args: ReadonlyArray<string>): Buffer =>
  execFileSync(process.execPath, ["dist/bin/turnout.cjs", ...args])

const browser = await launchChromium()
try {
  turnout("study", "init", study)
  turnout("study", "run", join(study, "study.yaml"), "--out", study)
  const page = await browser.newPage({ viewport: { width, height: 800 }, deviceScaleFactor: 1.5 })
  await page.goto(pathToFileURL(join(study, "report.html")).href)
  const gates = await page.locator(".gates").boundingBox()
  if (gates === null) throw new Error("the report shows no gates")
  const clip = { x: 0, y: 0, width, height: Math.ceil(gates.y + gates.height) + 10 }
  await page.screenshot({ path: "docs/report.png", fullPage: true, clip })
} finally {
  await browser.close()
  rmSync(scratch, { recursive: true, force: true })
}
