import { pathToFileURL } from "node:url"
import * as Effect from "effect/Effect"
import { afterAll, describe, expect, it } from "vitest"
import { numberedLabels, syntheticStudy } from "../../bench/support/syntheticStudy.js"
import { launchChromium } from "../../scripts/chromium.js"
import { record, right, said, times } from "../support/records.js"
import { writeReport } from "../support/reports.js"
import { sandbox } from "../support/sandbox.js"

const browser = await launchChromium()
afterAll(() => browser.close())

/** Opens a record's report, and notes all that a file which stands alone must not do. */
const open = async (study, width: number) => {
  const box = sandbox()
  await Effect.runPromise(writeReport(study, box.cwd))
  const url = pathToFileURL(box.path("report.html")).href
  const page = await browser.newPage({ viewport: { width, height: 900 } })
  const faults: Array<string> = []
  page.on("console", (message) => faults.push(message.text()))
  page.on("pageerror", (error) => faults.push(error.message))
  page.on("request", (request) => request.url() === url || faults.push(request.url()))
  await page.goto(url)
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth)
  return { page, faults, overflow }
}

const headings = {
  en: ["Gates", "What to do next", "Side by side", "θ curve", "Calibration", "Latency", "Confusion matrix"],
  zh: ["门槛", "下一步", "各组对照", "θ 曲线", "校准", "延迟", "混淆矩阵"],
}

describe.each([
  ["en", 3],
  ["en", 150],
  ["zh", 3],
  ["zh", 150],
] as const)("the report in %s, with %d labels", (language, labels) => {
  const { setup, rows } = syntheticStudy({ rows: 1500, labels: numberedLabels(labels), spread: 1 })
  const study = { setup: { ...setup, language }, rows }

  it("has the verdict and gates on the first screen, then the plots", async () => {
    const { page, faults } = await open(study, 1280)
    expect((await page.locator("h2").allTextContents()).slice(0, 7)).toEqual(headings[language])
    const gates = await page.locator(".gates").boundingBox()
    expect(gates.y + gates.height).toBeLessThan(900)
    expect(await page.locator(".gates circle").count()).toBe(4)
    expect(await page.locator(".matrix tbody tr").count()).toBe(Math.min(labels, 12))
    expect(faults).toEqual([])
  })

  it("fits a phone", async () => {
    const { overflow } = await open(study, 340)
    expect(await overflow()).toBe(0)
  })

  it("fits the width of an A4 page, where no table can scroll", async () => {
    const { page, overflow } = await open(study, 688)
    await page.emulateMedia({ media: "print" })
    expect(await overflow()).toBe(0)
  })
})

it("draws a gate's dot on the side of its limit that the verdict names", async () => {
  const { page } = await open(syntheticStudy({ rows: 420, labels: ["a", "b", "c"], spread: 1 }), 1280)
  const cards = await page.locator("article").evaluateAll((all) =>
    all.map((card) => {
      const [dot, allowed] = ["circle", ".allowed"].map((part) => card.querySelector(part).getBoundingClientRect())
      const middle = dot.left + dot.width / 2
      return `${card.className} ${middle >= allowed.left && middle <= allowed.right ? "inside" : "outside"}`
    }),
  )
  expect(new Set(cards)).toEqual(new Set(["pass inside", "fail outside"]))
})

it("shows labels, strata, sketches and the title as text, however long", async () => {
  const text = `"'><b id=made>&amp;</title></style></svg>${"long".repeat(40)}`
  const facts = { stratum: text, sketch: text, turn_id: text }
  const study = record(
    [times(1, { V0: said(text, 1), "V2-chained": said(text, 1, { model: text }), old: right() }, facts)],
    { title: text, warnings: [text], strata: { column: "layer", focus: text } },
    { model: text },
  )
  const { page, faults, overflow } = await open(study, 340)
  expect(await page.locator("#made").count()).toBe(0)
  expect(await page.title()).toContain(text)
  expect(await page.locator("td").allTextContents()).toContain(`${text}: ${text}`)
  expect([await overflow(), faults]).toEqual([0, []])
})
