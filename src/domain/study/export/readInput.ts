import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { Dictionary, mapValues } from "../../base/schema/Dictionary.js"
import { didYouMean, nearest } from "../../base/text/nearest.js"
import { Answer } from "../../classifier/Answer.js"
import { readLabel } from "../../classifier/Question.js"
import { cellAt, isBlank } from "../../tables/cells.js"
import type { Cells } from "../../tables/Table.js"
import { ownPreviousTurn } from "../../tables/Turn.js"
import { stateOf } from "../dataset/readRow.js"
import { decisionFrom, type PreviousDecision, type ShownTurn } from "../run/variants.js"
import { seesPreviousDecision, seesPreviousTurn } from "../Variant.js"
import type { ExportedArm } from "./Export.js"

export interface FieldProblem {
  readonly field: string
  readonly problem: string
}

const isClassification = Schema.is(Schema.Struct({ answers: Dictionary(Answer) }))

const readDecision = (arm: ExportedArm, given: unknown): Either.Either<PreviousDecision | null, string> => {
  if (isBlank(given)) return Either.right(null)
  if (isClassification(given)) return Either.right(decisionFrom(arm, given.answers))
  if (!Predicate.isRecord(given) || cellAt(given, arm.gated.name) === undefined) {
    return Either.left(`expected the previous turn's result, or its labels, as {"${arm.gated.name}": "…"}`)
  }
  const labelled = Object.entries(arm.questions).filter(([name]) => !isBlank(cellAt(given, name)))
  return Either.all(
    labelled.map(([name, question]) => Either.map(readLabel(question)(given[name]), (label) => [name, label] as const)),
  ).pipe(
    Either.map((labels) => mapValues(Object.fromEntries(labels), (label) => ({ label, confidence: null }))),
    Either.map((answers) => decisionFrom(arm, answers)),
  )
}

/** As in a study, a column that is left out is null. But the message must be there, and no name may be misspelt. */
const missingColumn = ({ state }: ExportedArm, cells: Cells): FieldProblem | undefined => {
  const missing = state.filter((column) => cellAt(cells, column) === undefined)
  const others = missing.length === 0 ? [] : Object.keys(cells).filter((name) => !state.includes(name))
  const field = missing.find(
    (column) => column === "user_message" || missing.length === state.length || nearest(column, others),
  )
  if (field === undefined) return undefined
  return { field, problem: `is missing${didYouMean(field, others)}. This classifier reads ${state.join(", ")}` }
}

/** Reads what a caller wants classified, as a study reads a row. */
export const readInput = (
  arm: ExportedArm,
  input: unknown,
): Either.Either<{ readonly turn: ShownTurn; readonly previous: PreviousDecision | null }, FieldProblem> => {
  const cells = Predicate.isRecord(input) ? input : {}
  const missing = missingColumn(arm, cells)
  if (missing !== undefined) return Either.left(missing)
  const field = <A>(name: string, read: Either.Either<A, string>): Either.Either<A, FieldProblem> =>
    Either.mapLeft(read, (problem) => ({ field: name, problem }))
  const none = Either.right(null)
  return Either.zipWith(
    seesPreviousTurn(arm.variant) ? field("previous_turn", ownPreviousTurn(cells)) : none,
    seesPreviousDecision(arm.variant) ? field("previous_decision", readDecision(arm, cells.previous_decision)) : none,
    (previousTurn, previous) => ({
      turn: { state: stateOf(arm, cells), previousTurn: previousTurn ?? null },
      previous,
    }),
  )
}
