import { lookup } from "../../base/schema/Dictionary.js"
import type { Outcome } from "../record/Row.js"
import type { ArmSetup, Setup } from "../record/Setup.js"

/** How an outcome stands against gold. */
export interface Grade {
  /** `unusable` is a logged answer that is blank or no label. */
  readonly status: Outcome["status"] | "unusable"
  /** The row has gold, and an answer or a refusal to hold against it. */
  readonly scored: boolean
  /** The first question's. */
  readonly label: string | null
  /** By question; null without gold or without an answer. */
  readonly right: ReadonlyArray<boolean | null>
  /** As `gates.wrong` defines it. */
  readonly wrong: boolean
  /** All of the arm's repeats give this row the same label. Null unless there are several, and all are answered. */
  readonly consistent: boolean | null
  readonly model: string | null
  /** Why there is no answer. */
  readonly reason: string | null
}

const labelOf = (outcome: Outcome, question: string): string | null => {
  const answer = outcome.status === "answered" ? lookup(outcome.answers, question) : undefined
  return answer === undefined ? null : String(answer.label)
}

export const isConsistent = (outcomes: ReadonlyArray<Outcome>, question: string): boolean | null => {
  const labels = outcomes.map((outcome) => labelOf(outcome, question))
  return labels.length < 2 || labels.includes(null) ? null : labels.every((label) => label === labels[0])
}

const statusOf = (
  { status }: Outcome,
  label: string | null,
  arm: Pick<ArmSetup, "role" | "backend">,
): Grade["status"] => {
  // A gap in the incumbent's log is no mistake of the incumbent's: scored as one, it would flatter the candidate.
  const isGap = status === "failed" || (status === "refused" && arm.role === "incumbent")
  if (arm.backend === "column" && isGap) return "unusable"
  // A reply without the first question's answer decides nothing, and must not quietly shrink the sample.
  return status === "answered" && label === null ? "failed" : status
}

export const gradeOf = (
  outcome: Outcome,
  gold: ReadonlyArray<string | null>,
  consistent: boolean | null,
  arm: Pick<ArmSetup, "role" | "backend">,
  setup: Setup,
): Grade => {
  const label = labelOf(outcome, setup.questions[0].name)
  const status = statusOf(outcome, label, arm)
  const right = setup.questions.map(({ name }, index) => {
    const given = labelOf(outcome, name)
    return gold[index] === null || (given === null && status !== "refused") ? null : given === gold[index]
  })
  return {
    status,
    scored: right[0] !== null,
    label,
    right,
    wrong: setup.gates.wrong === "any" ? right.includes(false) : right[0] === false,
    consistent,
    model: outcome.status === "answered" ? outcome.model : null,
    reason: outcome.status === "answered" ? null : (outcome.reason ?? null),
  }
}

/** Gives, for each grade, the first that was equal to it: a million outcomes have few distinct grades. */
export const gradePool = (): ((grade: Grade) => Grade) => {
  const seen = new Map<string, Grade>()
  return (grade) => {
    const key = `${grade.status} ${grade.consistent} ${grade.right.join()}\0${grade.label}\0${grade.model ?? grade.reason}`
    const first = seen.get(key)
    if (first === undefined) seen.set(key, grade)
    return first ?? grade
  }
}
