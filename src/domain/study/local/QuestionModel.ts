import { lookup } from "../../base/schema/Dictionary.js"
import type { Answer } from "../../classifier/Answer.js"
import { noulAnswer } from "../../classifier/jev/JevReply.js"
import type { Example } from "../../classifier/linear/encode.js"
import { foldsOf } from "../../classifier/linear/folds.js"
import { type Bag, indexOfMax, type Linear, score } from "../../classifier/linear/Linear.js"
import { fitTemperature, type Trial, tempered } from "../../classifier/linear/temperature.js"
import { train } from "../../classifier/linear/train.js"
import { type Label, labelsOf, type Question } from "../../classifier/Question.js"
import type { DataRow } from "../dataset/Dataset.js"

/** A question of a study, with those of its labels that the training rows show. */
export interface Subject {
  readonly name: string
  readonly type: Question["type"]
  readonly labels: ReadonlyArray<Label>
}

/** A training row as one variant shows it. */
export interface Shown {
  readonly row: DataRow
  readonly bags: ReadonlyArray<Bag>
}

export interface QuestionModel extends Subject {
  readonly linear: Linear
  readonly temperature: number
}

/** Enough to fix one temperature. */
const trials = { least: 200, most: 2000 }

export const subjectOf = (name: string, question: Question, rows: ReadonlyArray<DataRow>): Subject => {
  const seen = new Set(rows.map(({ gold }) => lookup(gold, name)))
  return { name, type: question.type, labels: labelsOf(question).filter((label) => seen.has(label)) }
}

const examplesOf = ({ name, labels }: Subject, shown: ReadonlyArray<Shown>): ReadonlyArray<Example> =>
  shown.flatMap(({ row, bags }) => {
    const gold = lookup(row.gold, name)
    return gold === undefined ? [] : [{ bags, label: labels.indexOf(gold) }]
  })

/** A model whose labels can be used, but not its confidence. */
export const trainUncalibrated = (subject: Subject, shown: ReadonlyArray<Shown>): QuestionModel => {
  const classes = subject.labels.length
  // At four bytes a weight, this holds the weights under 100 MB however many classes there are.
  const keys = Math.min(150_000, Math.floor(20_000_000 / classes))
  const linear = train(examplesOf(subject, shown), {
    classes,
    keys,
    epochs: 6,
    rate: 1,
    dropout: 0.5,
    margin: 3,
    bayes: 0.15,
  })
  return { ...subject, linear, temperature: 1 }
}

/** Trains on all rows, and takes the temperature from models that were each kept from a fifth of the cases. */
export const trainCalibrated = (subject: Subject, shown: ReadonlyArray<Shown>): QuestionModel => {
  const tried: Array<Trial> = []
  for (const { seen, unseen } of foldsOf(shown, ({ row }) => row.caseId, 5)) {
    if (tried.length >= trials.least) break
    const { linear } = trainUncalibrated(subject, seen)
    const examples = examplesOf(subject, unseen).slice(0, trials.most)
    tried.push(...examples.map(({ bags, label }) => ({ logits: score(linear, bags), label })))
  }
  return { ...trainUncalibrated(subject, shown), temperature: fitTemperature(tried) }
}

const rounded = (share: number): number => Math.round(share * 1e4) / 1e4

export const answerOf = ({ type, labels, linear, temperature }: QuestionModel, bags: ReadonlyArray<Bag>): Answer => {
  const chances = tempered(score(linear, bags), temperature)
  const best = indexOfMax(chances)
  const answer = { label: labels[best] ?? "", confidence: rounded(chances[best] ?? 0) }
  if (type === "choice") {
    const probabilities = labels.map((label, at) => [String(label), rounded(chances[at] ?? 0)] as const)
    return { ...answer, probabilities: Object.fromEntries(probabilities) }
  }
  // The chance of yes, or the expected level.
  const value = labels.reduce<number>((sum, label, at) => sum + Number(label) * (chances[at] ?? 0), 0)
  return type === "noul" ? noulAnswer(rounded(value)) : { ...answer, value: rounded(value) }
}
