import { expect, it } from "@effect/vitest"
import { numberedLabels, syntheticStudy } from "../../../../bench/support/syntheticStudy.js"
import { page } from "../../../../src/domain/study/report/html/page.js"
import { makeReport } from "../../../../src/domain/study/report/makeReport.js"
import { markdown } from "../../../../src/domain/study/report/markdown.js"
import { summary } from "../../../../src/domain/study/report/summary.js"
import { record, right, said, times, wrong } from "../../../support/records.js"

const study = syntheticStudy({ rows: 1500, labels: numberedLabels(150), spread: 1 })

it.each([
  [
    "en",
    ["# Verdict: ", "## Gates", "## What to do next", "chained (self-fed)", "θ curve", "## Record", "## Deviations"],
  ],
  ["zh", ["# 结论：", "## 门槛", "## 下一步", "链式（自喂）", "θ 曲线", "## 运行记录", "## 偏离项"]],
] as const)("starts with the verdict and ends with the record, in %s", (language, marks) => {
  const text = markdown(makeReport({ ...study, setup: { ...study.setup, language } }))
  expect(text.startsWith(marks[0])).toBe(true)
  let place = 0
  for (const mark of marks) {
    place = text.indexOf(mark, place)
    expect(place, mark).not.toBe(-1)
  }
  expect(text.split("\n").length).toBeLessThan(450)
})

it("keeps labels and sketches as text", () => {
  const label = "<img src=x> | [a](b) *c*\n# d \u001b[2J_e_"
  const text = markdown(makeReport(record([times(1, { V0: said(label, 1) }, { sketch: "`<b>` & new_event" })])))
  expect(text).toContain("| a | &lt;img src=x&gt; \\| \\[a\\](b) \\*c\\* # d \\\\u001b\\[2J_e\\_ | 1 |")
  expect(text).toContain("t0: \\`&lt;b&gt;\\` &amp; new_event")
})

it.each([
  ["no rows", []],
  [
    "no answers",
    [times(3, { V0: { status: "waiting" }, "V2-chained": { status: "failed" }, old: { status: "waiting" } })],
  ],
  ["no gold", [times(3, { V0: right(), V1: wrong(), old: right() }, { gold: {} })]],
  ["only refusals", [times(3, { V0: { status: "refused" }, old: right(null) })]],
  ["only an upper bound", [times(3, { "V2-gold": right() })]],
  ["one row, in no time", [times(1, { V0: said("b", 0, { ms: 0 }), old: wrong() })]],
])("writes a whole report of %s", (_, rows) => {
  for (const language of ["en", "zh"] as const) {
    const report = makeReport(record(rows, { language }))
    expect(report.verdict).toBe("blocked")
    expect(markdown(report) + page(report) + summary(report)).not.toMatch(/NaN|undefined|Infinity|null|\[object/)
  }
})

it("lists a logged column and a missing upper bound as deviations", () => {
  const rows = [times(1, { "V2-chained": [right(), right()], old: right() })]
  expect(makeReport(record(rows, {}, { backend: "column" })).meta.deviations.slice(2)).toEqual([
    "Incumbent is read from a logged column, not run afresh.",
    "The upper bound, V2 with the previous turn's gold, was not run.",
  ])
})

it("calls its advice provisional in the terminal too", () => {
  const report = makeReport(
    record([times(9, { V0: right(), old: right() }), times(1, { V0: wrong(0.2), old: right() })]),
  )
  expect(summary(report)).toContain("provisional")
})

it("tells one cause of missing answers once, and gives an arm with no answers no count and no advice", () => {
  const [waiting, failed] = [
    { status: "waiting", reason: "not cached" },
    { status: "failed", reason: "timed out" },
  ] as const
  const watch = [{ gold: "a", predicted: "b" }]
  const report = makeReport(record([times(3, { V0: waiting, V1: waiting, old: failed })], { watch }))
  expect(report.reasons.slice(0, 2)).toEqual([
    expect.stringContaining("(V0), Candidate with the previous turn (V1): 0 failed, 6 waiting (such as: not cached)"),
    expect.stringContaining("Incumbent: 3 failed, 0 waiting"),
  ])
  expect(markdown(report)).toContain("| a → b | all rows | – | – | – |")
  expect(markdown(report)).not.toContain("cut-off")
})

it.each(["en", "zh"] as const)("never mentions variants in a single-turn study, in %s", (language) => {
  const old = { old: right() }
  for (const others of [old, {}]) {
    const rows = [
      times(200, { V0: right(), ...others }, { has_previous_turn: false }),
      times(20, { V0: wrong(0.2), ...others }),
    ]
    const report = makeReport(record(rows, { language }))
    expect(markdown(report) + page(report) + summary(report)).not.toMatch(/V\d|variant|previous turn|变体|上一轮/i)
  }
})

it.each([
  ["en", /2026-09-27.*abc123.*cache: 1,230 \(1,200 from 2026-09-20, 30 of unknown date\)/s],
  ["zh", /2026-09-27.*abc123.*1,230 个答案取自缓存（2026-09-20 的 1,200 个、日期不明的 30 个）/s],
] as const)("says when the run was made, on what, and how old its answers are, in %s", (language, told) => {
  const cached = [
    { date: "2026-09-20", answers: 1200 },
    { date: null, answers: 30 },
  ]
  const run = { date: "2026-09-27", data_digest: "abc123", study_digest: "def", cached }
  const report = makeReport(record([times(3, { V0: right() })], { language, run }))
  for (const write of [markdown, page, summary]) expect(write(report)).toMatch(told)
})

it("names cross-validated answers and corrected gold", () => {
  const rows = [times(3, { V0: right() }), times(2, { V0: right() }, { gold_corrected: true })]
  const report = makeReport(record(rows, {}, { backend: "local", folds: 5 }))
  expect(report.meta.deviations.join()).toMatch(/corrected after the answers were seen: 2\..*cross-validated.*5 folds/)
  expect(page(report)).toContain("local · cross-validated")
})

it("names each group once on the page, so that the arms stay in view on a phone", () => {
  expect(page(makeReport(study)).match(/>first turns</g)).toHaveLength(1)
})

it.each([
  [null, true],
  [0.7, false],
])("with confidences of %s, says how to name the confidence: %s", (confidence, says) => {
  const { reasons } = makeReport(record([times(100, { V0: right(confidence), old: right() })]))
  expect(reasons.join().includes("answers: { confidence:")).toBe(says)
})

it("leaves out of the summary a warning that the run gave before its first call", () => {
  const report = makeReport(record([times(3, { V0: right() })], { warnings: ["Odd rows."] }))
  expect(summary(report)).toContain("Odd rows.")
  expect(summary(report, "out", ["Odd rows."])).not.toContain("Odd rows.")
})
