import { readdirSync } from "node:fs"
import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { syntheticStudy } from "../../../bench/support/syntheticStudy.js"
import { record, said, times, wrong } from "../../support/records.js"
import { rewriteReport, writeReport } from "../../support/reports.js"
import { sandbox } from "../../support/sandbox.js"

const box = sandbox()
const files = (folder: string) => ["json", "md", "html"].map((type) => box.read(`${folder}/report.${type}`))
const labels = ["__proto__", "constructor", "1", "true", '新"事件\\']
await Effect.runPromise(writeReport(syntheticStudy({ rows: 120, labels, spread: 3 }), box.path("first")))
const json = box.read("first/report.json")

const edited = (edit: (report) => void, indent = 0) => {
  const report = JSON.parse(json)
  edit(report)
  return JSON.stringify(report, null, indent)
}

it("has the documented members, and keeps every label's probability", () => {
  const report = JSON.parse(json)
  expect(Object.keys(report)).toEqual(["format", "verdict", "settled", "reasons", "meta", "arms", "rows"])
  expect(report.rows).toHaveLength(120)
  expect(json).toContain('"probabilities":{"__proto__":')
})

describe("computed again", () => {
  it.effect.each([
    { form: "as it was written", content: json },
    { form: "indented", content: edited(() => {}, 4) },
    { form: "with a BOM and CRLF", content: `\ufeff${json.replaceAll("\n", "\r\n")}` },
    { form: "in UTF-16", content: Buffer.from(`\ufeff${json}`, "utf16le") },
    { form: "rows first", content: JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(json)).reverse())) },
    {
      form: "with its figures forged",
      content: edited((report) => {
        Object.assign(report, { verdict: "pass", arms: {}, meta: { setup: report.meta.setup } })
      }),
    },
  ])("gives the same bytes from the file $form", ({ content }) =>
    Effect.gen(function* () {
      yield* rewriteReport(box.write("again/report.json", content), box.path("again"))
      expect(files("again")).toEqual(files("first"))
    }),
  )

  it.effect("follows a change in the rows", () =>
    Effect.gen(function* () {
      const fewer = edited((report) => report.rows.pop())
      const report = yield* rewriteReport(box.write("fewer.json", fewer), box.path("fewer"))
      expect(report.arms["candidate/V0"].n).toBe(119)
    }),
  )

  const firstRowLine = json.split("\n").indexOf('  "rows": [') + 2

  it.effect.each([
    { content: "", message: "bad.json: is not a study's report.json" },
    { content: "# Verdict", message: "bad.json: is not a study's report.json" },
    { content: '{"name": "x"}', message: "is not a study's report.json" },
    { content: json.slice(0, -200), message: "the file may be cut short" },
    { content: json.replace('"settled": ', '"settled" '), message: "bad.json:4: is not valid JSON" },
    { content: json + json, message: "expected the file to end" },
    { content: json.replace('"format": 1', '"format": 2'), message: "needs a newer turnout" },
    {
      content: json.replace('"source":"data"', '"source":data'),
      message: `:${firstRowLine}: is not valid JSON`,
    },
    {
      content: json.replace(/"confidence":[\d.]+,"prob/, '"confidence":7,"prob'),
      message: `:${firstRowLine}: arms.candidate/V0.0.answers.intent.confidence: expected`,
    },
    { content: edited((report) => report.rows.push(report.rows[0])), message: "turn_id: is the same as on line 1" },
    {
      content: edited((report) => Object.assign(report.rows[3], { sketch: "in 1998" })),
      message: "sketch: a sketch may not",
    },
    {
      content: edited((report) => Object.assign(report.rows[3].gold, { intent: "zzz" })),
      message: "gold.intent: is outside the criteria, in turn",
    },
    { content: edited((report) => delete report.meta.setup.gates), message: "meta.setup.gates: is missing" },
  ])("refuses a file, and leaves the folder as it was: $message", ({ content, message }) =>
    Effect.gen(function* () {
      const before = files("first")
      const error = yield* Effect.flip(rewriteReport(box.write("bad.json", content), box.path("first")))
      expect(error.message).toContain(message)
      expect(files("first")).toEqual(before)
      expect(readdirSync(box.path("first"))).toHaveLength(3)
    }),
  )
})

it.effect("keeps three sketches of a class, and no probability of 0", () =>
  Effect.gen(function* () {
    const sure = said("a", 1, { answers: { intent: { label: "a", confidence: 1, probabilities: { a: 1, b: 0 } } } })
    const rows = [times(5, { V0: wrong() }, { sketch: "listed" }), times(1, { V0: sure }, { sketch: "unlisted" })]
    yield* writeReport(record(rows), box.path("sketched"))
    const stored = JSON.parse(box.read("sketched/report.json")).rows
    expect(stored.flatMap(({ sketch }) => sketch ?? [])).toEqual(["listed", "listed", "listed"])
    expect(stored[5].arms["candidate/V0"][0].answers.intent.probabilities).toEqual({ a: 1 })
    expect(JSON.parse(box.read("sketched/report.json")).meta.errors).toMatchObject([
      { gold: "a", predicted: "b", count: 5, examples: [{ turn_id: "t0" }, { turn_id: "t1" }, { turn_id: "t2" }] },
    ])
    yield* rewriteReport(box.path("sketched/report.json"), box.path("sketched-again"))
    expect(files("sketched-again")).toEqual(files("sketched"))
  }),
)
