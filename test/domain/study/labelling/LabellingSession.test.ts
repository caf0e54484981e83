import { expect, it } from "@effect/vitest"
import * as Either from "effect/Either"
import * as FastCheck from "effect/FastCheck"
import stringWidth from "string-width"
import { parseStudy } from "../../../../src/domain/study/file/parseStudy.js"
import { choicesOf } from "../../../../src/domain/study/labelling/choices.js"
import { entriesOf } from "../../../../src/domain/study/labelling/entriesOf.js"
import { type Key, press, startSession } from "../../../../src/domain/study/labelling/LabellingSession.js"
import { screen } from "../../../../src/domain/study/labelling/screen.js"
import { studyYaml, turns } from "../../../support/labelling.js"

const studyOf = (yaml: string) => Either.getOrThrow(parseStudy(yaml, { file: "s", name: "s", locate: (path) => path }))
const labels = { _tag: "Labels", questions: ["intent", "agrees"] } as const

const start = (
  rows: ReadonlyArray<object>,
  task: Parameters<typeof startSession>[1] = labels,
  study = studyOf(studyYaml),
) =>
  startSession(
    study,
    task,
    Either.getOrThrow(
      entriesOf(
        study,
        "f",
        rows.map((cells) => ({ line: 1, cells: { ...cells } })),
      ),
    ),
  )

/** Presses keys, and keeps a file of the saves beside the session. */
const play = (rows: ReadonlyArray<{ turn_id: string }>, keys: ReadonlyArray<Key>, session = start(rows)) => {
  const file = new Map(rows.map((row) => [row.turn_id, row as object]))
  for (const key of keys) {
    const result = press(session, key)
    if (result.save) file.set(result.save.id, { ...file.get(result.save.id), ...result.save.cells })
    session = result.session ?? session
  }
  return { session, saved: [...file.values()] }
}
const typed = (text: string) => [...text].map((letter) => ({ text: letter }))

it.prop(
  "undo takes back any run of keys",
  [FastCheck.array(FastCheck.constantFrom<Key>(...typed("123ynsux"), "enter", "up", "skip"))],
  ([keys]) => {
    expect(play(turns, [...keys, ...Array(keys.length).fill("undo")]).saved).toEqual(turns)
  },
)

it("takes full-width digits and capitals", () => {
  expect(play(turns, typed("１Y")).saved[0]).toMatchObject({ intent: "answer", agrees: true })
})

it("never lets a person's label make a model's pass as human", () => {
  const rows = [{ ...turns[0], intent: "answer", gold_source: "model" }]
  expect(play(rows, typed("y")).saved[0]).toMatchObject({ agrees: true, gold_source: "model" })
})

it("asks for sketches of listed errors, and refuses one that gives the person away", () => {
  const session = start(turns, { _tag: "Sketches", errors: new Map([["-3", "unclear → answer"]]) })
  const refused = play(turns, [...typed("wed in 1999"), "enter"], session)
  expect([refused.saved, refused.session.notice]).toEqual([turns, expect.stringContaining("year")])
  const keys: Array<Key> = [...Array(4).fill("erase"), ...typed("a year"), "enter"]
  expect(play(turns, keys, refused.session).saved[2]).toMatchObject({ sketch: "wed in a year" })
})

it("undoes and skips with the arrows, but not in the middle of a sketch", () => {
  const session = start(turns, { _tag: "Sketches", errors: new Map(turns.map(({ turn_id }) => [turn_id, ""])) })
  const sketches = (...keys: Array<Key>) => play(turns, keys, session).saved.map((row) => row.sketch)
  const [one, two] = [{ text: "one" }, { text: "two" }]
  expect(sketches(one, "enter", two, "left", "right", "enter")).toEqual(["one", "two", undefined])
  expect(sketches(one, "enter", "left", "right", two, "enter")).toEqual([undefined, "two", undefined])
})

it("gives a label that is a digit its own key", () => {
  const choices = choicesOf({ type: "score", criteria: ["low", "high"] }, "")
  expect(choices.map(({ key, label }) => [key, label])).toEqual([
    ["0", 0],
    ["1", 1],
  ])
})

it.prop(
  "any text fits the screen, with no escape code",
  [
    FastCheck.string({
      unit: FastCheck.constantFrom(..."a 中😀\n\t\r\u001b\u009b\u202eé"),
      maxLength: 900,
      size: "max",
    }),
    FastCheck.integer({ min: 40, max: 120 }),
    FastCheck.integer({ min: 1, max: 60 }),
  ],
  ([text, columns, count]) => {
    const criteria = Object.fromEntries(Array.from({ length: count }, (_, at) => [`标签 ${at}`, text]))
    const questions = { intent: { type: "choice", criteria } }
    const study = studyOf(JSON.stringify({ data: "d", questions, candidate: { backend: "jev" } }))
    const rows = [
      { turn_id: `t${text}`, user_message: text, runtime_intent: text, previous_turn: { user_message: text } },
    ]
    const { lines } = screen(start(rows, labels, study), { columns, rows: 24 })
    expect(lines.length).toBeLessThanOrEqual(24)
    for (const line of lines) {
      expect(stringWidth(line.text)).toBeLessThanOrEqual(columns)
      expect(line.text).not.toMatch(/[\p{Cc}\u202e]/u)
    }
  },
  { fastCheck: { numRuns: 40 } },
)
