import { expect, it } from "vitest"
import { changeBetween, standingOf } from "../../../../src/domain/study/compare/Change.js"
import { gatedArm } from "../../../../src/domain/study/figures/GradedStudy.js"
import { makeGrader } from "../../../../src/domain/study/figures/grader.js"
import { defaultGates } from "../../../../src/domain/study/record/Setup.js"
import { record, right, said, times, wrong } from "../../../support/records.js"

const measured = (groups, more = {}) => {
  const { setup, rows } = record(groups, more)
  const grader = makeGrader(setup)
  for (const row of rows.toReversed()) grader.add(row)
  return { setup, arm: gatedArm(grader.study()) }
}

const change = (before, after, gates = {}) =>
  changeBetween(measured(before), measured(after, { gates: { ...defaultGates, ...gates } }))

const allRight = (rows: number) => times(rows, { V0: right() })

it("pairs rows by turn_id, whichever variant is gated, and names those that only one report has", () => {
  const slower = said("a", 1, { ms: 150, input_tokens: 3000 })
  expect(
    change(
      [times(1, { V0: wrong() }), allRight(3), times(1, { V0: right() }, { turn_id: "old" })],
      [
        times(3, { V1: slower }),
        times(1, { V1: { ...slower, answers: wrong().answers } }),
        times(1, { V1: wrong() }, { turn_id: "new" }),
      ],
    ),
  ).toMatchObject({
    n: 4,
    fixed: ["t0"],
    broken: ["t3"],
    onlyBefore: ["old"],
    onlyAfter: ["new"],
    ms: { before: 100, after: 150, interval: { low: 50, high: 50 } },
    costPerThousand: { before: 1, after: 3 },
  })
})

it("holds both to the later gold, so that a corrected label is no gain", () => {
  const corrected = change([times(5, { V0: wrong() })], [times(5, { V0: wrong() }, { gold: { intent: "b" } })])
  expect([corrected.goldChanged.length, corrected.fixed, corrected.accuracy.value]).toEqual([5, [], 0])
})

it.each([
  [3, {}, "not-worse"],
  [4, {}, "worse"],
  [4, { accuracy_margin: 0.05 }, "not-worse"],
  [4, { accuracy_margin: "off" }, "worse"],
])("with %d of 100 rows broken and the gates %o, is %s", (broken, gates, standing) => {
  expect(standingOf(change([allRight(100)], [times(broken, { V0: wrong() }), allRight(100 - broken)], gates))).toBe(
    standing,
  )
})

it("is worse where a label is lost inside the margin", () => {
  const rare = (label: string) => [times(15, { V0: said(label, 1) }, { gold: { intent: "b" } }), allRight(985)]
  const lost = change(rare("b"), rare("a"))
  expect([standingOf(lost), lost.accuracy.holds]).toEqual(["worse", true])
  expect(lost.movedLabels).toMatchObject([{ label: "b", difference: -1, interval: { low: -1 } }])
})

it("does not pass a later run that has gaps", () => {
  expect(standingOf(change([allRight(100)], [allRight(99), times(1, { V0: { status: "failed" } })]))).toBe("unknown")
})

it.each([
  ["renamed", "A", ["A", "b"]],
  ["split", "a2", ["a", "a2", "b"]],
  ["merged", "b", ["b", "c"]],
])("still sees broken rows where their label was %s", (_, label, labels) => {
  const gold = { gold: { intent: label } }
  const after = [times(90, { V0: said(label, 1) }, gold), times(10, { V0: said("c", 1) }, gold)]
  const found = changeBetween(measured([allRight(100)]), measured(after, { questions: [{ name: "intent", labels }] }))
  expect([standingOf(found), found.fixed.length, found.broken.length]).toEqual(["worse", 0, 10])
  expect([found.relabelled.length, found.goldChanged.length]).toEqual([100, 0])
})

it("counts no gain on rows that were first labelled under a new name", () => {
  const before = measured([times(5, { V0: right() }, { gold: {} })])
  const renamed = { questions: [{ name: "intent", labels: ["A", "b"] }] }
  const after = measured([times(5, { V0: said("A", 1) }, { gold: { intent: "A" } })], renamed)
  expect(changeBetween(before, after)).toMatchObject({ n: 0, fixed: [] })
})
