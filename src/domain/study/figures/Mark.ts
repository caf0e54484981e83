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

/** By question. */
type Gold = ReadonlyArray<string | null>

const waiting: Outcome = { status: "waiting" }

const labelOf = (outcome: Outcome, question: string): string | null => {
  const answer = outcome.status === "answered" ? lookup(outcome.answers, question) : undefined
  return answer === undefined ? null : String(answer.label)
}

/** One outcome for each call that the arm has to make for the row. */
const outcomesDue = (row: Row, arm: ArmSetup): ReadonlyArray<Outcome> => {
  const name = armName(arm)
  const given = lookup(row.arms, name) ?? []
  const length = row.source === "data" ? arm.repeats : Number(name === "candidate/V0")
  return given.length === length ? given : Array.from({ length }, (_, repeat) => given[repeat] ?? waiting)
}

/** Gives the first value that it was given for a key, so that equal values take the room of one. */
const pool = <A>(): ((key: unknown, value: A) => A) => {
  const seen = new Map<unknown, A>()
  return (key, value) => {
    const first = seen.get(key)
    if (first === undefined) seen.set(key, value)
    return first ?? value
  }
}

/** Marks the rows of one study. */
export const rowMarker = (setup: Setup): ((row: Row) => MarkedRow) => {
  const first = setup.questions[0].name
  const texts = pool<string | null>()
  const shared = (text: string | null): string | null => texts(text, text)
  const tallies = pool<Mark["right"]>()

  const mark = (row: Facts, gold: Gold, outcome: Outcome, consistent: boolean | null): Mark => {
    const answered = outcome.status === "answered" ? outcome : undefined
    const label = labelOf(outcome, first)
    const right = setup.questions.map(({ name }, index) => {
      const given = labelOf(outcome, name)
      return gold[index] === null || (given === null && outcome.status !== "refused") ? null : given === gold[index]
    })
    return {
      row,
      // A reply without the first question's answer decides nothing, and must not quietly shrink the sample.
      status: answered && label === null ? "failed" : outcome.status,
      scored: right[0] !== null,
      label: shared(label),
      confidence: (answered && lookup(answered.answers, first)?.confidence) ?? null,
      right: tallies(right.join(), right),
      wrong: setup.gates.wrong === "any" ? right.includes(false) : right[0] === false,
      consistent,
      model: shared(answered?.model ?? null),
      ms: answered?.ms ?? null,
      inputTokens: answered?.input_tokens ?? null,
      outputTokens: answered?.output_tokens ?? null,
    }
  }

  return (row) => {
    const gold = setup.questions.map(({ name }) => lookup(row.gold, name)?.toString() ?? null)
    const facts: Facts = {
      turn_id: row.turn_id,
      case_id: row.case_id,
      source: row.source,
      has_previous_turn: row.has_previous_turn,
      stratum: shared(row.stratum),
      gold: shared(gold[0] ?? null),
      gold_source: shared(row.gold_source),
      sketch: row.sketch || undefined,
    }
    const marks = setup.arms.map((arm) => {
      const outcomes = outcomesDue(row, arm)
      const labels = outcomes.map((outcome) => labelOf(outcome, first))
      const consistent = labels.length < 2 || labels.includes(null) ? null : labels.every((each) => each === labels[0])
      return outcomes.map((outcome) => mark(facts, gold, outcome, consistent))
    })
    return { facts, marks }
  }
}

export const isScored = (mark: Mark): boolean => mark.scored

export const isWrong = (mark: Mark): boolean => mark.wrong

/** Right on the first question, whatever `gates.wrong` says. */
export const isRight = (mark: Mark): boolean => mark.right[0] === true

export const hasConfidence = (mark: Mark): boolean => mark.confidence !== null

export const reaches = (mark: Mark, cutoff: number): boolean => mark.confidence !== null && mark.confidence >= cutoff

export const isDoubtful = (mark: Mark, { low }: Confidence): boolean =>
  mark.confidence !== null && mark.confidence < low
