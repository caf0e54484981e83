import { readdirSync } from "node:fs"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { layerTables } from "../../../../src/cli/study/data/tables.js"
import { type PullOptions, pull } from "../../../../src/services/study/data/pull.js"
import { Database, DatabaseError } from "../../../../src/services/tables/Database.js"
import { labellingBox } from "../../../support/labelling.js"
import { jsonLines } from "../../../support/sandbox.js"

const questions = {
  intent: { type: "choice", criteria: { a: null, b: null } },
  agrees: { type: "noul" },
} as const

const pullFrom = (rows: ReturnType<Database["Type"]["rows"]>, options: Omit<PullOptions, "query">) =>
  pull({ query: { file: "query.sql", sql: "" }, ...options }).pipe(
    Effect.provideService(Database, { rows: () => rows }),
    Effect.provide(layerTables),
  )

it.effect("carries gold under the data's own column names, and a model's stays a model's", () =>
  Effect.gen(function* () {
    const box = labellingBox([])
    const file = box.write(
      "old.jsonl",
      jsonLines([
        { id: "1", gold: "a" },
        { id: 2, gold: "b", gold_source: "human" },
      ]),
    )
    const pulled = yield* pullFrom(
      Stream.make({ id: 1, previous_turn: null }, { id: 2, previous_turn: {} }, { id: 3, previous_turn: {} }),
      {
        out: box.path("turns.jsonl"),
        labels: { file, madeBy: "model" },
        questions,
        columns: { turn_id: "id", intent: "gold" },
      },
    )
    expect(pulled).toMatchObject({ rows: 3, withPrevious: 2, repeatedIds: 0, gold: { carried: 2, new: 0, missing: 1 } })
    expect(box.rows().map((row) => [row.gold, row.gold_source])).toEqual([
      ["a", "model"],
      ["b", "carried"],
      [undefined, undefined],
    ])
  }),
)

it.effect("refuses an old file that labels one turn twice, differently", () =>
  Effect.gen(function* () {
    const box = labellingBox([])
    const labels = { file: box.write("old.csv", "turn_id,intent\n1,a\n1,b\n"), madeBy: "human" } as const
    const error = yield* Effect.flip(pullFrom(Stream.make({ turn_id: 1 }), { out: box.path("turns.jsonl"), labels }))
    expect(error.message).toContain("old.csv:3: turn_id: an earlier row labels 1 differently")
  }),
)

it.effect("leaves the earlier file, and nothing else, when the rows break off", () =>
  Effect.gen(function* () {
    const box = labellingBox()
    const before = box.read("turns.jsonl")
    const lost = new DatabaseError({ during: "query", reason: "lost" })
    const rows = Stream.concat(Stream.make({ turn_id: 1 }), Stream.fail(lost))
    expect(yield* Effect.flip(pullFrom(rows, { out: box.path("turns.jsonl") }))).toEqual(lost)
    expect([box.read("turns.jsonl"), readdirSync(box.cwd).sort()]).toEqual([before, ["study.yaml", "turns.jsonl"]])
  }),
)

it.effect("keeps a correction that the old file would undo, and any source that may be a model", () =>
  Effect.gen(function* () {
    const box = labellingBox([{ turn_id: 1, intent: "corrected", gold_source: "human" }])
    const file = box.write("old.csv", "turn_id,intent,gold_source\n1,a,\n2,a,gpt-4\n3,a,vendor\n")
    const rows = Stream.make({ turn_id: 1 }, { turn_id: 2 }, { turn_id: 3 })
    const pulled = yield* pullFrom(rows, { out: box.path("turns.jsonl"), labels: { file, madeBy: "human" } })
    expect(pulled).toMatchObject({ overruled: ["1"], keptAs: undefined, gold: { carried: 2, new: 1 } })
    expect(box.labels()).toEqual(["corrected  human", "a  model", "a  vendor"])
  }),
)

it.effect("carries gold from an exported sheet, where another spelling of a label is no disagreement", () =>
  Effect.gen(function* () {
    const box = labellingBox([{ turn_id: "007", agrees: true }])
    const labels = { file: box.write("old.csv", "turn_id,intent,agrees\n'007,A,TRUE\n"), madeBy: "human" } as const
    const pulled = yield* pullFrom(Stream.make({ turn_id: "007" }), { out: box.path("turns.jsonl"), labels, questions })
    expect(pulled).toMatchObject({ overruled: [], unmatched: 0, keptAs: undefined })
    expect(box.rows()).toEqual([{ turn_id: "007", intent: "a", agrees: true, gold_source: "carried" }])
  }),
)
