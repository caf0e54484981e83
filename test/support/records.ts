import type { Outcome, Row } from "../../src/domain/study/record/Row.js"
import { type ArmSetup, defaultConfidence, defaultGates, type Setup } from "../../src/domain/study/record/Setup.js"
import type { StudyRecord } from "../../src/domain/study/report/makeReport.js"

/** An answer to `intent`. Rows' gold is "a" unless they say otherwise. */
export const said = (label: string, confidence: number | null, more: object = {}): Outcome => ({
  status: "answered",
  answers: { intent: { label, confidence } },
  model: "m",
  ms: 100,
  input_tokens: 1000,
  output_tokens: 10,
  ...more,
})

export const right = (confidence: number | null = 0.95) => said("a", confidence)
export const wrong = (confidence: number | null = 0.95) => said("b", confidence)

/** Outcomes by arm: one for a single repeat, or a list. `V0` is short for `candidate/V0`, and `old` for the incumbent's. */
export type Answers = Record<string, Outcome | Array<Outcome>>

const fullName = (arm: string) => (arm === "old" ? "incumbent/V0" : arm.includes("/") ? arm : `candidate/${arm}`)

type Draft = Omit<Row, "turn_id" | "case_id"> & Partial<Row>

export const times = (count: number, answers: Answers, facts: Partial<Row> = {}): Array<Draft> =>
  Array.from({ length: count }, () => ({
    source: "data",
    has_previous_turn: true,
    stratum: null,
    gold: { intent: "a" },
    gold_source: "human",
    arms: Object.fromEntries(Object.entries(answers).map(([arm, outcomes]) => [fullName(arm), [outcomes].flat()])),
    ...facts,
  }))

/** Deals the rows out to `count` cases in turn, so that each group is spread over them. */
export const inCases = (count: number, groups: Array<Array<Draft>>): Array<Array<Draft>> => [
  groups.flat().map((row, index) => ({ ...row, case_id: `c${index % count}` })),
]

/** A record whose arms and repeats are those of its first row. Each row is a case of its own unless it names one. */
export const record = (
  groups: Array<Array<Draft>>,
  setup: Partial<Setup> = {},
  arm: Partial<ArmSetup> = {},
): StudyRecord => {
  const rows = groups.flat().map((row, index) => ({ turn_id: `t${index}`, case_id: `c${index}`, ...row }))
  const arms = Object.entries(rows[0]?.arms ?? {}).map(([name, outcomes]) => {
    const [role, variant] = name.split("/")
    const price = { input: role === "candidate" ? 1 : 10, output: 0 }
    return { role, variant, backend: "jev", model: "m", pinned_model: "m", repeats: outcomes.length, price, ...arm }
  }) as Array<ArmSetup>
  return {
    rows,
    setup: {
      title: "test",
      language: "en",
      client: "turnout 0",
      questions: [{ name: "intent", labels: ["a", "b"] }],
      arms,
      confidence: defaultConfidence,
      gates: defaultGates,
      strata: null,
      watch: [],
      anchor: null,
      warnings: [],
      stopped: null,
      ...setup,
    },
  }
}
