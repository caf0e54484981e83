import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { digestsOf } from "../../../src/services/study/digests.js"
import { loadPlan } from "../../../src/services/study/prepareRun.js"
import { memoryStudy } from "../../support/memoryStudy.js"
import { studyOf, turns } from "../../support/study.js"

const rows = turns(2, 2, () => ({ logged: "event" }))
const files = { "turns.jsonl": rows, "moved.jsonl": rows, "train.jsonl": turns(3, 1), "prompt.txt": "Say which." }
const candidate = { backend: "openai", model: "m", prompt: "prompt.txt" }
const local = { candidate: { backend: "local", train: "train.jsonl" } }
const firstRow = (change: object) => ({ "turns.jsonl": [{ ...rows[0], ...change }, ...rows.slice(1)] })

const digests = (settings = {}, changed = {}) =>
  loadPlan(studyOf({ candidate, incumbent: { backend: "column", column: "logged" }, ...settings })).pipe(
    Effect.flatMap(digestsOf),
    Effect.provide(memoryStudy({ ...files, ...changed }).layer),
  )

it.effect.each([
  { what: "the rows' order", files: { "turns.jsonl": rows.toReversed() }, changes: [] },
  {
    what: "a title, a limit or a path",
    settings: { title: "x", limits: { retries: 1 }, data: "moved.jsonl" },
    changes: [],
  },
  { what: "a row's gold", files: firstRow({ intent: "event" }), changes: ["data_digest"] },
  { what: "a row's text", files: firstRow({ user_message: "other" }), changes: ["data_digest"] },
  { what: "a logged answer", files: firstRow({ logged: "answer" }), changes: ["study_digest"] },
  { what: "the prompt", files: { "prompt.txt": "Say what." }, changes: ["study_digest"] },
  { what: "the model", settings: { candidate: { ...candidate, model: "n" } }, changes: ["study_digest"] },
  { what: "a gate", settings: { gates: { accuracy_margin: 0.5 } }, changes: ["study_digest"] },
  { what: "an invariant", settings: { invariants: [] }, changes: ["study_digest"] },
  { what: "the training rows", base: local, files: { "train.jsonl": turns(4, 1) }, changes: ["study_digest"] },
])("a change of $what changes $changes", ({ base, settings, files, changes }) =>
  Effect.gen(function* () {
    const [before, after] = [yield* digests(base), yield* digests({ ...base, ...settings }, files)]
    expect(Object.keys(before).filter((key) => before[key] !== after[key])).toEqual(changes)
  }),
)
