/** A made-up study's record of any size, the same for the same options. For benchmarks and tests. */

import { seeded } from "../../src/domain/base/statistics/random.js"
import type { Outcome, Row } from "../../src/domain/study/record/Row.js"
import { type ArmSetup, defaultConfidence, defaultGates, type Setup } from "../../src/domain/study/record/Setup.js"
import type { StudyRecord } from "../../src/domain/study/report/makeReport.js"
import { armName, type Variant } from "../../src/domain/study/Variant.js"

export interface Shape {
  readonly rows: number
  readonly labels: ReadonlyArray<string>
  /** How many labels of an answer have a probability above 0. */
  readonly spread: number
}

const candidate = (variant: Variant): ArmSetup => ({
  role: "candidate",
  variant,
  backend: "jev",
  model: "jev-1.13.0",
  pinned_model: "jev-1.13.0",
  repeats: 2,
  price: { input: 0.042, output: 0 },
})

const incumbent = (variant: Variant): ArmSetup => ({
  role: "incumbent",
  variant,
  backend: "openai",
  model: "chat-model",
  pinned_model: null,
  repeats: 1,
  price: { input: 0.3, output: 2.5 },
})

export const numberedLabels = (count: number): ReadonlyArray<string> =>
  Array.from({ length: count }, (_, index) => `request_about_topic_${index}`)

export const syntheticSetup = (labels: ReadonlyArray<string>): Setup => ({
  title: "synthetic",
  language: "en",
  client: "turnout",
  questions: [
    { name: "intent", labels },
    { name: "urgent", labels: [true, false] },
  ],
  arms: [...(["V0", "V1", "V2-chained", "V2-gold"] as const).map(candidate), incumbent("V0"), incumbent("V1")],
  confidence: defaultConfidence,
  gates: defaultGates,
  strata: { column: "layer", focus: "no_focus" },
  watch: [{ gold: labels[0] ?? "", predicted: labels[1] ?? "" }],
  anchor: null,
  warnings: [],
  stopped: null,
})

const errorRates: Record<Variant, number> = { V0: 0.14, V1: 0.1, "V2-chained": 0.08, "V2-gold": 0.06, "V2-told": 0.09 }

export function* syntheticRows({ rows, labels, spread }: Shape): Generator<Row> {
  const random = seeded(1)
  const { arms } = syntheticSetup(labels)
  const label = (index: number): string => labels[index % labels.length] ?? ""

  const outcome = (arm: ArmSetup, gold: number, ease: number): Outcome => {
    const rated = arm.role === "candidate"
    const wrong = ease + (random() - 0.5) * 0.06 < errorRates[arm.variant] - (rated ? 0 : 0.03)
    const chosen = wrong ? gold + 1 + Math.floor(random() ** 3 * Math.min(5, labels.length - 1)) : gold
    const confidence = Math.round(100 * (wrong ? random() ** 1.3 : 1 - 0.7 * random() ** 5)) / 100
    const rest = Number(((1 - confidence) / spread).toPrecision(2))
    const shares = Array.from({ length: spread }, (_, rank) => [label(chosen + rank), rank === 0 ? confidence : rest])
    return {
      status: "answered",
      answers: {
        intent: rated
          ? { label: label(chosen), confidence, probabilities: Object.fromEntries(shares) }
          : { label: label(chosen), confidence: null },
        urgent: { label: random() < 0.96, confidence: null, value: 0.9 },
      },
      model: arm.model,
      ms: Math.round((rated ? 820 : 600) + 500 * random() ** 3),
      input_tokens: Math.round((arm.variant === "V0" ? 400 : 560) + 80 * random()),
      output_tokens: 30,
    }
  }

  let [caseNumber, turn] = [0, 0]
  for (let index = 0; index < rows; index++) {
    ;[caseNumber, turn] = random() < 0.2 ? [caseNumber + 1, 0] : [caseNumber, turn + 1]
    const [gold, ease] = [Math.floor(random() * labels.length), random()]
    yield {
      turn_id: `turn-${index}`,
      case_id: `case-${caseNumber}`,
      source: "data",
      has_previous_turn: turn > 0,
      stratum: ["choice", "free_text", "no_focus"][Math.floor(random() * 3)] ?? null,
      gold: { intent: label(gold), urgent: true },
      gold_source: "human",
      arms: Object.fromEntries(
        arms.map((arm) => [armName(arm), Array.from({ length: arm.repeats }, () => outcome(arm, gold, ease))]),
      ),
    }
  }
}

export const syntheticStudy = (shape: Shape): StudyRecord => ({
  setup: syntheticSetup(shape.labels),
  rows: [...syntheticRows(shape)],
})
