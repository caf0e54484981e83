import { type Dictionary, lookup } from "../../base/schema/Dictionary.js"
import type { Answer } from "../../classifier/Answer.js"
import { noulAnswer } from "../../classifier/jev/JevReply.js"
import { foldsOf } from "../../classifier/linear/folds.js"
import type { Bag } from "../../classifier/linear/Linear.js"
import type { Cells } from "../../tables/Table.js"
import type { DataRow } from "../dataset/Dataset.js"
import type { Study } from "../file/Study.js"
import {
  decisionFrom,
  finalAnswers,
  goldDecision,
  isSelfFed,
  type PreviousDecision,
  stateFor,
} from "../run/variants.js"
import type { Variant } from "../Variant.js"
import {
  answerOf,
  type QuestionModel,
  type Shown,
  type Subject,
  trainCalibrated,
  trainUncalibrated,
} from "./QuestionModel.js"
import { stateBags } from "./stateBags.js"

export interface Material {
  readonly study: Study
  readonly rows: ReadonlyArray<DataRow>
  /** The questions that the rows can teach. */
  readonly subjects: ReadonlyArray<Subject>
}

type DecisionBefore = (row: DataRow) => PreviousDecision | null

const show = (rows: ReadonlyArray<DataRow>, variant: Variant, before: DecisionBefore): ReadonlyArray<Shown> =>
  rows.map((row) => ({ row, bags: stateBags(stateFor(variant, row, before(row))) }))

const answersOf = (models: ReadonlyArray<QuestionModel>, bags: ReadonlyArray<Bag>): Dictionary<Answer> =>
  Object.fromEntries(models.map((model) => [model.name, answerOf(model, bags)]))

/**
 * What a model that has not seen a row's case decided for the turn before it. Trained on the previous turn's gold, a
 * model would trust its own mistakes, and one of them would spoil the rest of a conversation.
 */
const outOfFoldDecisions = ({ study, rows, subjects }: Material): DecisionBefore => {
  const decisions = new Map<DataRow | undefined, PreviousDecision | null>()
  const choices = subjects.filter(({ type }) => type === "choice")
  for (const { seen, unseen } of foldsOf(
    show(rows, "V1", () => null),
    ({ row }) => row.caseId,
    3,
  )) {
    const models = choices.map((subject) => trainUncalibrated(subject, seen))
    for (const { row, bags } of unseen) {
      decisions.set(row, decisionFrom(study, finalAnswers(study, "V1", answersOf(models, bags), null)))
    }
  }
  return ({ previous }) => decisions.get(previous) ?? null
}

/** Trains a model of each question for a variant, and returns what answers them all. */
export const trainVariant = (material: Material, variant: Variant): ((state: Cells) => Dictionary<Answer>) => {
  const { study, rows, subjects } = material
  const before = isSelfFed(variant) ? outOfFoldDecisions(material) : (row: DataRow) => goldDecision(study, row)
  const shown = show(rows, variant, before)
  const models = subjects.map((subject) => trainCalibrated(subject, shown))
  return (state) => answersOf(models, stateBags(state))
}

/** No column says whether a turn only carries on, so the chance that it keeps the previous label stands for that. */
export const continuationIn = ({ gated }: Study, state: Cells, answers: Dictionary<Answer>): Answer => {
  const previous = Object.entries(state.previous_decision ?? {}).find(([name]) => name === gated.name)
  const chances = lookup(answers, gated.name)?.probabilities ?? {}
  return noulAnswer(previous === undefined ? 0 : (lookup(chances, String(previous[1])) ?? 0))
}
