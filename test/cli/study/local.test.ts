import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { jsonLines, projectRoot, sandbox } from "../../support/sandbox.js"

const topics = [
  ["__proto__", "my parcel is late"],
  ["constructor", "我想要退款"],
  ["1", "хочу сменить адрес"],
]

/** Only the first turn of a case names its topic: the second needs the turn before, the third the decision before. */
const cases = (name: string, count: number) =>
  Array.from({ length: count }, (_, at) => topics[at % topics.length]).flatMap(([intent, opening], at) =>
    [opening, "yes", "go on"].map((user_message, turn) => ({
      case_id: `${name}${at}`,
      turn_id: `${name}${at}-${turn}`,
      created_at: `2026-01-01T00:0${turn}:00Z`,
      user_message,
      assistant_message: "I see.",
      intent,
      opens: turn === 0,
      depth: turn,
    })),
  )

const study = (train: string) => `
data: turns.jsonl
questions:
  intent: { type: choice, criteria: { __proto__: null, constructor: null, "1": null, unseen: null } }
  opens: { type: noul, instructions: Does it open the case? }
  depth: { type: score, criteria: [first, second, third] }
candidate: { backend: local, train: ${train} }
`

const run = async (rows: ReadonlyArray<unknown>, train = "train.jsonl") => {
  const box = sandbox()
  box.write("train.jsonl", jsonLines(rows))
  box.write("turns.jsonl", jsonLines(cases("test", 6)))
  const exit = await box.turnout(["study", "run", box.write("study.yaml", study(train)), "--out", "out"])
  return { ...exit, report: () => JSON.parse(box.read("out/report.json")) }
}

describe("the local backend", () => {
  it("learns every kind of question, and in each variant all that the variant shows", async () => {
    const { arms, meta, rows } = (await run(cases("train", 60))).report()
    const right = ["V0", "V1", "V2-chained", "V2-gold"].map(
      (variant) => arms[`candidate/${variant}`].accuracy.intent * 18,
    )
    expect(right.map(Math.round).slice(0, 2)).toEqual([10, 14])
    expect(right[3]).toBe(18)
    expect(arms["candidate/V0"].accuracy).toMatchObject({ opens: 1, depth: 1 })
    expect(arms["candidate/V0"].high_confidence_error).toBe(0)
    expect(arms["candidate/V2-chained"].self_consistency).toBe(1)
    expect(rows[1].arms["candidate/V2-gold"][0].answers.continues_previous_turn.label).toBe(true)
    expect(meta.warnings.join()).toContain("no training row has intent = unseen")
  })

  it("is as unsure of an even noul as Jev is", async () => {
    const even = cases("train", 60).map((row, at) => ({ ...row, opens: at % 2 === 0 }))
    const { opens, continues_previous_turn } = (await run(even)).report().rows[1].arms["candidate/V2-gold"][0].answers
    expect(opens.confidence).toBeLessThan(0.5)
    expect(continues_previous_turn.confidence).toBeCloseTo(Math.abs(2 * continues_previous_turn.value - 1), 5)
  })

  it("is not trained on rows that it is tried on", async () => {
    const { meta } = (await run([...cases("train", 6), ...cases("test", 2)])).report()
    expect(meta.warnings[0]).toContain("not trained on 6 of the training rows")
  })

  it("feeds itself its own decisions", async () => {
    const { arms } = (await run(cases("train", 60))).report()
    expect(arms["candidate/V2-chained"].accuracy.intent).toBe(1)
  })

  it.each([
    ["too few labels", cases("train", 3), "train.jsonl", "found 9, expected at least 10"],
    ["one class", cases("train", 9).map((row) => ({ ...row, intent: "1" })), "train.jsonl", "only one class"],
    [
      "too much text",
      cases("train", 1100).map((row) => ({ ...row, user_message: "a".repeat(2000) })),
      "train.jsonl",
      "too much text",
    ],
    ["its own test rows", [], "./turns.jsonl", "is the study's data file too"],
  ])("refuses to train on %s", async (_, rows, train, problem) => {
    const { code, stderr } = await run(rows, train)
    expect(code).toBe(1)
    expect(stderr).toContain(problem)
  })
})

it("finds in the router's example that cascade beats rules, and that the previous turn helps", async () => {
  const box = sandbox()
  await box.turnout(["study", "run", join(projectRoot, "examples/router/study.yaml"), "--out", "out"])
  const { arms } = JSON.parse(box.read("out/report.json"))
  expect(arms["candidate/V0"].accuracy.route).toBeGreaterThan(arms["incumbent/V0"].accuracy.route + 0.3)
  expect(arms["candidate/V1"].accuracy.route).toBeGreaterThan(arms["candidate/V0"].accuracy.route)
})
