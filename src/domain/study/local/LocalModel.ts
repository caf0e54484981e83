import { type Dictionary, lookup } from "../../base/schema/Dictionary.js"
import type { Answer } from "../../classifier/Answer.js"
import { noulAnswer } from "../../classifier/jev/JevReply.js"
import { type Bag, indexOfMax, type Linear, score, softmax } from "../../classifier/linear/Linear.js"
import type { Label, Question, Questions } from "../../classifier/Question.js"
import type { Cells } from "../../tables/Table.js"
import { continuesQuestion } from "../file/Study.js"
import { stateBags } from "./stateBags.js"

/** A question of a study, with those of its labels that the training rows have. */
export interface LabelSet {
  readonly name: string
  readonly type: Question["type"]
  readonly labels: ReadonlyArray<Label>
}

export interface QuestionModel extends LabelSet {
  /** Its classes are numbered as in `labels`. */
  readonly linear: Linear
  /** Divides the logits, so that a confidence is the chance of being right. */
  readonly temperature: number
}

/** What the `local` backend has learnt for one variant, the gated question first. It holds hashes, and no row's text. */
export type LocalModel = ReadonlyArray<QuestionModel>

const rounded = (share: number): number => Math.round(share * 1e4) / 1e4

const answerOne = ({ type, labels, linear, temperature }: QuestionModel, bags: ReadonlyArray<Bag>): Answer => {
  const chances = softmax(score(linear, bags), temperature)
  const best = indexOfMax(chances)
  const answer = { label: labels[best] ?? "", confidence: rounded(chances[best] ?? 0) }
  if (type === "choice") {
    const probabilities: Array<readonly [string, number]> = []
    for (let at = 0; at < labels.length; at++) {
      const chance = rounded(chances[at] ?? 0)
      if (chance > 0) probabilities.push([String(labels[at]), chance])
    }
    return { ...answer, probabilities: Object.fromEntries(probabilities) }
  }
  // The chance of yes, or the expected level.
  const value = labels.reduce<number>((sum, label, at) => sum + Number(label) * (chances[at] ?? 0), 0)
  return type === "noul" ? noulAnswer(rounded(value)) : { ...answer, value: rounded(value) }
}

export const answerAll = (model: LocalModel, bags: ReadonlyArray<Bag>): Dictionary<Answer> =>
  Object.fromEntries(model.map((question) => [question.name, answerOne(question, bags)]))

/** No column says whether a turn only carries on, so the chance that it keeps the previous label stands for that. */
const continuationOf = (gated: string, state: Cells, answers: Dictionary<Answer>): Answer => {
  const previous = Object.entries(state.previous_decision ?? {}).find(([name]) => name === gated)
  const chances = lookup(answers, gated)?.probabilities ?? {}
  return noulAnswer(previous === undefined ? 0 : (lookup(chances, String(previous[1])) ?? 0))
}

/** The model's answers to a state, before carrying and the invariants. The study and a loaded classifier both use it. */
export const answerWith = (
  model: LocalModel,
  { state, questions }: { readonly state: Cells; readonly questions: Questions },
): Dictionary<Answer> => {
  const answers = answerAll(model, stateBags(state))
  if (lookup(questions, continuesQuestion) === undefined) return answers
  return { ...answers, [continuesQuestion]: continuationOf(model[0]?.name ?? "", state, answers) }
}
