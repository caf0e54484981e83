import { pathToFileURL } from "node:url"
import * as Effect from "effect/Effect"
import { afterAll, describe, expect, it, onTestFinished } from "vitest"
import { numberedLabels, syntheticStudy } from "../../bench/support/syntheticStudy.js"
import { launchChromium } from "../../scripts/chromium.js"
import { record, right, said, times } from "../support/records.js"
import { writeReport } from "../support/reports.js"
import { sandbox } from "../support/sandbox.js"

const browser = await launchChromium()
afterAll(() => browser.close())

/** Opens a record's report, and notes all that a file which stands alone must not do. */
const open = async (study, width: number, height = 900) => {
  const box = sandbox()
  await Effect.runPromise(writeReport(study, box.cwd))
  const url = pathToFileURL(box.path("report.html")).href
  const page = await browser.newPage({ viewport: { width, height } })
  onTestFinished(() => page.close())
  const faults: Array<string> = []
  page.on("console", (message) => faults.push(message.text()))
  page.on("pageerror", (error) => faults.push(error.message))
  page.on("request", (request) => request.url() === url || faults.push(request.url()))
  await page.goto(url)
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth)
  const unfold = () =>
    page.evaluate(() => document.querySelectorAll("details").forEach((fold) => void fold.toggleAttribute("open")))
  return { page, faults, overflow, unfold }
}

const laptop = [1280, 720] as const
const phone = [375, 667] as const

describe.each([
  ["en", 150],
  ["zh", 3],
] as const)("the report in %s, with %d labels", (language, labels) => {
  const { setup, rows } = syntheticStudy({ rows: 600, labels: numberedLabels(labels), spread: 1 })
  const study = { setup: { ...setup, language }, rows }

  const singleTurn = { setup: { ...study.setup, arms: setup.arms.filter(({ variant }) => variant === "V0") }, rows }

  it.each([laptop, phone])("answers in its first screen of %d by %d pixels", async (width, height) => {
    for (const each of [study, singleTurn]) {
      const { page, faults } = await open(each, width, height)
      const parts = { ".badges b": 1, h1: 1, ".advice p": 1, ".accuracies b": 2, ".scores tbody tr": 3 }
      for (const [selector, count] of Object.entries(parts)) {
        const bottoms = await page
          .locator(selector)
          .evaluateAll((all) => all.map((part) => part.getBoundingClientRect().bottom))
        expect(
          bottoms.filter((bottom) => bottom > 0 && bottom <= height),
          selector,
        ).toHaveLength(count)
      }
      expect(faults).toEqual([])
    }
  })

  it("is under 3,000 pixels high for a single turn, and unfolds with no word of variants", async () => {
    const { page, unfold } = await open(singleTurn, ...laptop)
    expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThan(3000)
    await unfold()
    expect(await page.locator(".matrix tbody tr:visible").count()).toBe(Math.min(labels, 12))
    expect(await page.locator("body").innerText()).not.toMatch(/V\d|variant|previous turn|变体|上一轮/i)
  })

  it("fits a phone when unfolded", async () => {
    const { overflow, unfold } = await open(study, 340)
    await unfold()
    expect(await overflow()).toBe(0)
  })

  it("fits the width of an A4 page, where no table can scroll", async () => {
    const { page, overflow } = await open(study, 688)
    await page.emulateMedia({ media: "print" })
    expect(await page.evaluate(() => document.querySelector(".matrix").checkVisibility())).toBe(true)
    expect(await overflow()).toBe(0)
  })
})

it("draws a gate's dot on the side of its limit that the verdict names", async () => {
  const { page } = await open(syntheticStudy({ rows: 420, labels: ["a", "b", "c"], spread: 1 }), 1280)
  const cards = await page.locator("article").evaluateAll((all) =>
    all.map((card) => {
      const [dot, allowed] = ["circle", ".allowed"].map((part) => card.querySelector(part).getBoundingClientRect())
      const middle = dot.left + dot.width / 2
      return `${card.classList[0]} ${middle >= allowed.left && middle <= allowed.right ? "inside" : "outside"}`
    }),
  )
  expect(new Set(cards)).toEqual(new Set(["pass inside", "fail outside"]))
})

it("keeps a long label inside its gate's card", async () => {
  const gold = { intent: "balance_not_updated_after_bank_transfer" }
  const { overflow } = await open(record([times(10, { V0: right(), old: said(gold.intent, 1) }, { gold })]), 1120)
  expect(await overflow()).toBe(0)
})

it("shows labels, strata, sketches and the title as text, however long", async () => {
  const text = `"'><b id=made>&amp;</title></style></svg>${"long".repeat(40)}`
  const facts = { stratum: text, sketch: text, turn_id: text }
  const study = record(
    [times(1, { V0: said(text, 1), "V2-chained": said(text, 1, { model: text }), old: right() }, facts)],
    { title: text, warnings: [text], strata: { column: "layer", focus: text } },
    { model: text },
  )
  const { page, faults, overflow, unfold } = await open(study, 340)
  await unfold()
  expect(await page.locator("#made").count()).toBe(0)
  expect(await page.title()).toContain(text)
  expect(await page.locator("td").allTextContents()).toContain(`${text}: ${text}`)
  expect([await overflow(), faults]).toEqual([0, []])
})
