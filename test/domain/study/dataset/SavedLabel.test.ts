import { expect, it } from "vitest"
import { withIds } from "../../../../src/domain/study/dataset/rowIds.js"
import { idOf, matchSaved, savedLabel, withSaved } from "../../../../src/domain/study/dataset/SavedLabel.js"
import { studyOf } from "../../../support/study.js"

const study = studyOf()
const rowsOf = (...lines: Array<string>) =>
  withIds(
    study,
    lines.map((line, at) => ({ line: at, cells: { user_message: line.split(":")[0], intent: line.split(":")[1] } })),
  )

const before = rowsOf("hello:answer", "yes:answer", "yes:answer")
const saved = [savedLabel(study, before[2], { intent: "event" })]

it("gives no row the id that another had before they moved, though both say the same", () => {
  const earlier = before.map(idOf)
  expect(
    rowsOf("new:answer", "hello:answer", "yes:answer", "yes:answer").filter((row) => earlier.includes(idOf(row))),
  ).toEqual([])
})

it.each([
  ["stays on its row", ["hello:answer", "yes:answer", "yes:answer"], "answer,answer,event", 0],
  ["follows its row", ["yes:answer", "yes:answer", "hello:answer"], "answer,event,answer", 0],
  ["is not used once the row is gone", ["hello:answer", "yes:answer", "no:answer"], "answer,answer,answer", 1],
  ["gives way to a newer label in the data", ["hello:answer", "yes:answer", "yes:unclear"], "answer,answer,unclear", 1],
])("a saved label %s", (_, lines, gold, outdated) => {
  const rows = rowsOf(...lines)
  const matched = matchSaved(study, rows, saved)
  expect(
    withSaved(rows, matched)
      .map(({ cells }) => cells.intent)
      .join(),
  ).toBe(gold)
  expect(matched.outdated).toHaveLength(outdated)
})
