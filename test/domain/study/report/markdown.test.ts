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
    ["# Verdict: ", "## Gates", "## What to do next", "chained (self-fed)", "## θ curve", "## Record", "## Deviations"],
  ],
  ["zh", ["# 结论：", "## 门槛", "## 下一步", "链式（自喂）", "## θ 曲线", "## 运行记录", "## 偏离项"]],
] as const)("starts with the verdict and ends with the record, in %s", (language, marks) => {
  const text = markdown(makeReport({ ...study, setup: { ...study.setup, language } }))
  expect(text.startsWith(marks[0])).toBe(true)
  let place = 0
  for (const mark of marks) {
    place = text.indexOf(mark, place)
    expect(place, mark).not.toBe(-1)
  }
  expect(text.split("\n").length).toBeLessThan(300)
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
  expect(makeReport(record(rows, {}, { backend: "column" })).meta.deviations.slice(1)).toEqual([
    "Incumbent V0 is read from a logged column, not run afresh.",
    "The upper bound, V2 with the previous turn's gold, was not run.",
  ])
})

it.each([
  [right(), "leave the rest to the incumbent"],
  [wrong(), "would lower its accuracy, from 95.0% to 90.0%"],
])("advises a cascade only where the incumbent does better on the rest (%#)", (old, advice) => {
  const rows = [
    times(900, { V0: right(), old }),
    times(50, { V0: wrong(0.2), old }),
    times(50, { V0: right(0.2), old }),
  ]
  expect(summary(makeReport(record(rows)))).toContain(advice)
})

it("calls its advice provisional in the terminal too, and has no table of cut-offs where there is none", () => {
  const report = makeReport(
    record([times(9, { V0: right(), old: right() }), times(1, { V0: wrong(0.2), old: right() })]),
  )
  expect(summary(report)).toContain("provisional")
  expect(markdown(report)).not.toMatch(/\| Safe cut-off|cascade/)
})

it("tells one cause of missing answers once, and gives an arm with no answers no count and no advice", () => {
  const [waiting, failed] = [
    { status: "waiting", reason: "not cached" },
    { status: "failed", reason: "timed out" },
  ] as const
  const watch = [{ gold: "a", predicted: "b" }]
  const report = makeReport(record([times(3, { V0: waiting, V1: waiting, old: failed })], { watch }))
  expect(report.reasons.slice(0, 2)).toEqual([
    expect.stringContaining("Candidate V0, Candidate V1: 0 failed, 6 waiting (such as: not cached)"),
    expect.stringContaining("Incumbent V0: 3 failed, 0 waiting"),
  ])
  expect(markdown(report)).toContain("| a → b | all rows | – | – | – |")
  expect(markdown(report)).not.toContain("cut-off")
})

it.each([
  [wrong(0.2), "The gates allow a full switch."],
  [wrong(0.95), "Don't switch every turn"],
])("opens its advice with what the verdict allows (%#)", (V0, first) => {
  const rows = [times(90, { V0: right(), old: right() }), times(10, { V0, old: wrong() })]
  const text = markdown(makeReport(record(rows)))
  expect(text).toContain(`## What to do next\n\n${first}`)
  expect(text).toContain("No other arm has one either.")
})

it("names each group once on the page, so that the arms stay in view on a phone", () => {
  expect(page(makeReport(study)).match(/>first turns</g)).toHaveLength(1)
})
