import { describe, expect, it } from "@effect/vitest"
import * as Either from "effect/Either"
import * as FastCheck from "effect/FastCheck"
import { makeDataset } from "../../../../src/domain/study/dataset/makeDataset.js"
import { datasetOf, readDataset, studyOf, turn, turns } from "../../../support/study.js"

const links = (rows) =>
  datasetOf(rows).rows.map((row) => [row.turnId, row.previous?.turnId, row.previousTurn?.user_message])

const earlier = { assistant_message: "Which year?", user_message: "I moved." }

describe("the previous turn", () => {
  it("is the row before in its case, to the microsecond and across time zones", () => {
    const rows = [
      turn("a", 1, { created_at: "2026-09-01 10:00:00.000002+08" }),
      turn("b", 1),
      turn("a", 2, { created_at: "2026-09-01T02:00:00.000001Z" }),
    ]
    expect(links(rows)).toEqual([
      ["a2", undefined, undefined],
      ["a1", "a2", "said a2."],
      ["b1", undefined, undefined],
    ])
  })

  it("is none for a row without a case, whose turn_id is another case's id", () => {
    const rows = [turn("2", 1), turn("", 2), turn("2", 3)]
    expect(links(rows).map(([id, previous]) => `${previous} ${id}`)).toEqual(["undefined 21", "21 23", "undefined 2"])
  })

  it("goes by turn_id between equal times, 9 before 10", () => {
    const created_at = "2026-09-01"
    expect(links([turn("a", 10, { created_at }), turn("a", 9, { created_at })])[1]).toEqual(["a10", "a9", "said a9."])
  })

  it("is the row's own where it brings one, and is linked only where that turn is a row", () => {
    const rows = [
      turn("a", 2, { previous_turn: { ...earlier, intent: "event" }, previous_turn_id: "a1" }),
      turn("a", 5, { previous_user_message: "I moved.", previous_assistant_message: "Which year?" }),
      turn("a", 6, { previous_turn: { user_message: "said a5.", assistant_message: "replied a5." } }),
      turn("a", 7, { previous_turn: null }),
      turn("a", 8, { previous_turn_id: "a2" }),
    ]
    expect(links(rows)).toEqual([
      ["a2", undefined, "I moved."],
      ["a5", undefined, "I moved."],
      ["a6", "a5", "said a5."],
      ["a7", undefined, undefined],
      ["a8", "a2", "said a2."],
    ])
    expect(datasetOf(rows).rows[0].previousTurn).toEqual(earlier)
  })

  it("comes first even where its time is later", () => {
    const rows = [turn("a", 1, { previous_turn_id: "a2" }), turn("a", 2, { previous_turn_id: null })]
    expect(links(rows).map(([id]) => id)).toEqual(["a2", "a1"])
  })

  const rows = turns(4, 3)
  it.prop("doesn't depend on the file's order", [FastCheck.shuffledSubarray(rows, { minLength: 12 })], ([shuffled]) => {
    expect(datasetOf(shuffled)).toEqual(datasetOf(rows))
  })
})

it("reads gold in any case, and keeps a row that has none", () => {
  const rows = [
    turn("a", 1, { intent: " Event", answer_class: null, dated: "TRUE", gold_source: "Model" }),
    turn("a", 2, { intent: "", answer_class: "", dated: null }),
  ]
  expect(datasetOf(rows).rows.map(({ gold, goldSource }) => [gold, goldSource])).toEqual([
    [{ intent: "event", dated: true }, "model"],
    [{}, null],
  ])
})

it.each([
  [{ turn_id: "a1" }, "turn_id: duplicate: a1 is already on line 1"],
  [{ turn_id: null }, "turn_id: is empty"],
  [{ user_message: undefined }, "user_message: is missing from this row"],
  [{ intent: "evnet" }, 'intent: "evnet" is not one of answer, event, unclear (did you mean "event"?), in turn a2'],
  [{ dated: "perhaps" }, 'dated: "perhaps" is neither true nor false'],
  [{ created_at: "soon" }, 'created_at: "soon" is not a time'],
  [{ created_at: null }, "created_at: is empty"],
  [{ previous_turn: "I moved." }, "previous_turn: expected null or an object"],
  [{ previous_turn_id: "a2" }, "previous_turn_id: leads back to this same turn"],
  [{ previous_turn_id: "z9" }, "previous_turn_id: names a turn that is not in this file"],
  [{ sketch: "moved in 1998" }, "sketch: a sketch may not hold a year"],
])("refuses a row with %j", (cells, message) => {
  expect(Either.merge(readDataset([turn("a", 1), turn("a", 2, cells)])).message).toContain(`turns.jsonl:2: ${message}`)
})

it.each([
  [[turn("a", 1, { user_message: null })], {}, "user_message is empty in every row"],
  [
    [turn("a", 1, { option: 1 })],
    { state: ["options"] },
    'turns.jsonl:1: has no column options (did you mean "option"?)',
  ],
  [[turn("a", 1, { layer: "no_focus" })], { strata: { column: "layer", focus: "nofocus" } }, 'did you mean "no_focus"'],
])("refuses file %#", (rows, study, message) => {
  expect(Either.merge(readDataset(rows, studyOf(study))).message).toContain(message)
})

it.each(["intent", "dated", "created_at"])("keeps a sentence that slipped into %s out of the error", (column) => {
  for (const sentence of ["canary in a cage", "金丝雀的私人句子在这里"]) {
    const { message } = Either.merge(readDataset([turn("a", 1, { [column]: sentence }), turn("a", 2)]))
    expect(message).toContain(`turns.jsonl:1: ${column}: a text of ${sentence.length} characters is n`)
  }
})

it.each([
  [{}, []],
  [{ intent: null }, ["No row has gold for intent"]],
  [{ gold_source: "Vendor" }, ["gold_source is vendor is taken to be people's"]],
  [{ intent: "event" }, ["breaks the invariants: 1, such as a1"]],
])("warns of the gold in %j", (cells, warnings) => {
  expect(datasetOf([turn("a", 1, cells)]).warnings.map(({ en }) => en)).toEqual(
    warnings.map((text) => expect.stringContaining(text)),
  )
})

it.each([
  [{ case_id: null }, ["no case_id: 1, such as a2"]],
  [{ user_message: null }, ["empty user_message: 1, such as a2"]],
  [{ created_at: turn("a", 1).created_at, turn_id: "f3c" }, ["same created_at"]],
  [{ created_at: turn("a", 1).created_at }, []],
  [{ case_id: null, previous_turn: null }, []],
])("warns of a second turn with %j", (cells, warnings) => {
  expect(datasetOf([turn("a", 1), turn("a", 2, cells)]).warnings.map(({ en }) => en)).toEqual(
    warnings.map((text) => expect.stringContaining(text)),
  )
})

it("refuses an anchor with no gold", () => {
  const table = [{ line: 1, cells: turn("a", 1, { intent: null }) }]
  const { message } = Either.merge(makeDataset(studyOf(), { file: "anchor.jsonl", purpose: "anchor" }, table))
  expect(message).toBe("anchor.jsonl: can't be an anchor: no row has gold for intent")
})
