import { lookup } from "../../schema/Dictionary.js"
import type { Outcome, Row } from "../record/Row.js"
import type { ArmSetup, Confidence, Setup } from "../record/Setup.js"
import { armName } from "../Variant.js"

/** What is known of a row whichever arm answers it. `gold` is the first question's. */
export interface Facts extends Omit<Row, "gold" | "arms" | "sketch"> {
  readonly gold: string | null
  readonly sketch: string | undefined
}

/** One outcome, marked against gold. It is a small part of the outcome's size, so a large study fits in memory. */
export interface Mark {
  readonly row: Facts
  readonly status: Outcome["status"]
  /** The row has gold, and an answer or a refusal to hold against it. */
  readonly scored: boolean
  /** The first question's. */
  readonly label: string | null
  readonly confidence: number | null
  /** By question; null without gold or without an answer. */
  readonly right: ReadonlyArray<boolean | null>
  /** As `gates.wrong` defines it. */
  readonly wrong: boolean
  /** All of the arm's repeats give this row the same label. Null unless there are several, and all are answered. */
  readonly consistent: boolean | null
  readonly model: string | null
  readonly ms: number | null
  readonly inputTokens: number | null
  readonly outputTokens: number | null
}

export interface MarkedRow {
  readonly facts: Facts
  /** By arm, in the setup's order, then by repeat. */
  readonly marks: ReadonlyArray<ReadonlyArray<Mark>>
}

const waiting: Outcome = { status: "waiting" }

const labelOf = (outcome: Outcome, question: string): string | null => {
  const answer = outcome.status === "answered" ? lookup(outcome.answers, question) : undefined
  return answer === undefined ? null : String(answer.label)
}

const callsDue = (row: Row, arm: ArmSetup): number => {
  if (row.source === "data") return arm.repeats
  return armName(arm) === "candidate/V0" ? 1 : 0
}

export const markRow = (setup: Setup, row: Row): MarkedRow => {
  const first = setup.questions[0].name
  const gold = setup.questions.map(({ name }) => lookup(row.gold, name)?.toString() ?? null)
  const facts: Facts = {
    turn_id: row.turn_id,
    case_id: row.case_id,
    source: row.source,
    has_previous_turn: row.has_previous_turn,
    stratum: row.stratum,
    gold: gold[0] ?? null,
    gold_source: row.gold_source,
    sketch: row.sketch || undefined,
  }

  const mark = (outcome: Outcome, consistent: boolean | null): Mark => {
    const answered = outcome.status === "answered" ? outcome : undefined
    const refused = outcome.status === "refused"
    const label = labelOf(outcome, first)
    const right = setup.questions.map(({ name }, index) => {
      const given = labelOf(outcome, name)
      return gold[index] === null || (given === null && !refused) ? null : given === gold[index]
    })
    return {
      row: facts,
      // A reply without the first question's answer decides nothing, and must not quietly shrink the sample.
      status: answered && label === null ? "failed" : outcome.status,
      scored: right[0] !== null,
      label,
      confidence: (answered && lookup(answered.answers, first)?.confidence) ?? null,
      right,
      wrong: setup.gates.wrong === "any" ? right.includes(false) : right[0] === false,
      consistent,
      model: answered?.model ?? null,
      ms: answered?.ms ?? null,
      inputTokens: answered?.input_tokens ?? null,
      outputTokens: answered?.output_tokens ?? null,
    }
  }

  const markArm = (arm: ArmSetup): ReadonlyArray<Mark> => {
    const given = lookup(row.arms, armName(arm))
    const outcomes = new Array<Outcome>(callsDue(row, arm)).fill(waiting).map((none, repeat) => given?.[repeat] ?? none)
    const labels = outcomes.map((outcome) => labelOf(outcome, first))
    const consistent = labels.length < 2 || labels.includes(null) ? null : labels.every((label) => label === labels[0])
    return outcomes.map((outcome) => mark(outcome, consistent))
  }

  return { facts, marks: setup.arms.map(markArm) }
}

export const isScored = (mark: Mark): boolean => mark.scored

export const isWrong = (mark: Mark): boolean => mark.wrong

/** Right on the first question, whatever `gates.wrong` says. */
export const isRight = (mark: Mark): boolean => mark.right[0] === true

export const hasConfidence = (mark: Mark): boolean => mark.confidence !== null

export const reaches = (mark: Mark, cutoff: number): boolean => mark.confidence !== null && mark.confidence >= cutoff

export const isDoubtful = (mark: Mark, { low }: Confidence): boolean =>
  mark.confidence !== null && mark.confidence < low
