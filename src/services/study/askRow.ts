import * as Effect from "effect/Effect"
import { type CallError, isRefusal } from "../../domain/classifier/remote/CallError.js"
import type { DataRow } from "../../domain/study/dataset/Dataset.js"
import type { Study } from "../../domain/study/file/Study.js"
import type { Outcome } from "../../domain/study/record/Row.js"
import type { Outcomes } from "../../domain/study/run/Outcomes.js"
import type { Round } from "../../domain/study/run/Plan.js"
import {
  decisionFrom,
  finalAnswers,
  goldDecision,
  inquiryFor,
  isSelfFed,
  type PreviousDecision,
} from "../../domain/study/run/variants.js"
import { failureText, waitsForPreviousTurn } from "../../domain/study/run/wording.js"
import type { Backend, BackendReply } from "./Backend.js"

/** What became of one row in one round, with the reply or the error behind it. A row that had to wait has neither. */
export interface RowResult {
  readonly outcome: Outcome
  readonly reply?: BackendReply
  readonly error?: CallError
}

const previousDecision = (
  study: Study,
  outcomes: Outcomes,
  round: Round,
  row: DataRow,
): PreviousDecision | null | "pending" => {
  if (round.variant === "V2-gold") return goldDecision(study, row)
  if (!isSelfFed(round.variant) || row.previous === undefined) return null
  const before = outcomes.get(round, row.previous)
  if (before?.status === "answered") return decisionFrom(study, before.answers)
  return before?.status === "refused" ? null : "pending"
}

const statusAfter = (study: Study, error: CallError): "waiting" | "refused" | "failed" => {
  if (error.fault === "not-cached") return "waiting"
  return study.countRefusalsWrong && isRefusal(error) ? "refused" : "failed"
}

/** Puts one row to a backend as its variant says, and makes the answers final. A failed call is an outcome too. */
export const askRow = (
  study: Study,
  backend: Backend,
  outcomes: Outcomes,
  round: Round,
  row: DataRow,
): Effect.Effect<RowResult> => {
  const previous = previousDecision(study, outcomes, round, row)
  if (previous === "pending") {
    return Effect.succeed({ outcome: { status: "waiting", reason: waitsForPreviousTurn[study.language] } })
  }
  const { variant, repeat } = round
  const rules = { ...study, answersOnly: backend.answersOnly }
  const answered = ({ answers, model, ms, usage }: BackendReply): Outcome => ({
    status: "answered",
    answers: finalAnswers(rules, variant, answers, previous),
    model,
    ms,
    ...usage,
  })
  const sample = { id: row.turnId, repeat }
  const task = { variant, ...inquiryFor(rules, variant, row, previous), sample, logged: row.logged }
  return Effect.match(backend.answer(task), {
    onSuccess: (reply) => ({ outcome: answered(reply), reply }),
    onFailure: (error) => ({
      outcome: { status: statusAfter(study, error), reason: failureText(error)[study.language] },
      error,
    }),
  })
}
