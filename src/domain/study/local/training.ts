import { lookup } from "../../base/schema/Dictionary.js"
import { countOf } from "../../base/statistics/summaries.js"
import type { Example } from "../../classifier/linear/encode.js"
import { type Fold, foldsOf } from "../../classifier/linear/folds.js"
import { type Bag, score } from "../../classifier/linear/Linear.js"
import { fitTemperature, type Trial } from "../../classifier/linear/temperature.js"
import { type Recipe, train } from "../../classifier/linear/train.js"
import type { DataRow } from "../dataset/Dataset.js"
import {
  decisionFrom,
  finalAnswers,
  goldDecision,
  isSelfFed,
  type PreviousDecision,
  stateFor,
} from "../run/variants.js"
import { seesPreviousDecision, seesPreviousTurn, type Variant } from "../Variant.js"
import { answerAll, type LabelSet, type LocalModel, type QuestionModel } from "./LocalModel.js"
import { stateBags } from "./stateBags.js"
import type { TrainingSet } from "./TrainingSet.js"

type BagsOf = (row: DataRow) => ReadonlyArray<Bag>

/** The models to train for one variant, one on each fold. It is plain data, so another thread can take it. */
export interface Job {
  readonly set: TrainingSet
  readonly variant: Variant
  /** A fold's model is tried on its unseen rows. */
  readonly folds: ReadonlyArray<Fold<DataRow>>
}

/** The model of one fold, not yet calibrated, and for each of its questions how it did on the unseen rows. */
export interface FoldResult {
  readonly model: LocalModel
  readonly trials: ReadonlyArray<ReadonlyArray<Trial>>
}

/** How many trials fix one temperature. */
const trialCounts = { least: 500, most: 1000 }

const recipeFor = (classes: number): Recipe => ({
  classes,
  // At four bytes a weight, this holds the weights under 100 MB however many classes there are.
  keys: Math.min(150_000, Math.floor(20_000_000 / classes)),
  epochs: 5,
  rate: 1,
  dropout: 0.5,
  margin: 3,
  negligible: 0.02,
  bayes: 0.15,
})

const examplesOf = ({ name, labels }: LabelSet, rows: ReadonlyArray<DataRow>, bagsOf: BagsOf): ReadonlyArray<Example> =>
  rows.flatMap((row) => {
    const gold = lookup(row.gold, name)
    return gold === undefined ? [] : [{ bags: bagsOf(row), label: labels.indexOf(gold) }]
  })

const fit = (labelSets: ReadonlyArray<LabelSet>, rows: ReadonlyArray<DataRow>, bagsOf: BagsOf): LocalModel =>
  labelSets.map((set) => ({
    ...set,
    linear: train(examplesOf(set, rows, bagsOf), recipeFor(set.labels.length)),
    temperature: 1,
  }))

type Decisions = ReadonlyMap<DataRow | undefined, PreviousDecision | null>

/**
 * For each row of a fold, what a model that has not seen its case decides. Trained on the previous turn's gold, a
 * model would trust its own mistakes, and one of them would spoil the rest of a conversation.
 */
const decideOutOfFold = ({ study, labelSets }: TrainingSet, fold: Fold<DataRow>, textBags: BagsOf): Decisions => {
  const decisions = new Map<DataRow, PreviousDecision | null>()
  const choices = labelSets.filter(({ type }) => type === "choice")
  for (const [at, { seen, unseen }] of foldsOf(fold.seen, ({ caseId }) => caseId, 3).entries()) {
    const model = fit(choices, seen, textBags)
    // None of these models has seen the outer fold's unseen rows, so the first decides those too.
    const turnsBefore = (at === 0 ? [...unseen, ...fold.unseen] : unseen).flatMap(({ previous }) => previous ?? [])
    for (const row of turnsBefore) {
      decisions.set(row, decisionFrom(study, finalAnswers(study, "V1", answerAll(model, textBags(row)), null)))
    }
  }
  return decisions
}

/** Adds the previous decision, which differs from fold to fold, to the bags of a row's text. */
const withDecisions = ({ set, variant }: Job, fold: Fold<DataRow>, textBags: BagsOf): BagsOf => {
  const own = isSelfFed(variant) ? decideOutOfFold(set, fold, textBags) : undefined
  return (row) => {
    const decision = own ? own.get(row.previous) : goldDecision(set.study, row)
    return [...textBags(row), ...stateBags({ previous_decision: decision?.labels ?? null })]
  }
}

/** At most `count` items, evenly spaced. */
const sample = <A>(items: ReadonlyArray<A>, count: number): ReadonlyArray<A> => {
  const stride = Math.ceil(items.length / count)
  return items.filter((_, at) => at % stride === 0)
}

/** Does a job, and gives each fold's result as soon as it is there. */
export function* trainFolds(job: Job): Generator<FoldResult, void> {
  const { set, variant, folds } = job
  const textVariant = seesPreviousTurn(variant) ? "V1" : "V0"
  const bags = new Map(set.rows.map((row) => [row, stateBags(stateFor(textVariant, row, null))]))
  const textBags: BagsOf = (row) => bags.get(row) ?? []
  for (const fold of folds) {
    const bagsOf = seesPreviousDecision(variant) ? withDecisions(job, fold, textBags) : textBags
    const model = fit(set.labelSets, fold.seen, bagsOf)
    const trialsOf = (question: QuestionModel): ReadonlyArray<Trial> =>
      sample(examplesOf(question, fold.unseen, bagsOf), trialCounts.most).map(({ bags, label }) => ({
        logits: score(question.linear, bags),
        label,
      }))
    yield { model, trials: model.map(trialsOf) }
  }
}

/** A fold's model, with the temperatures that fit the trials of other folds. */
export const calibrate = (own: FoldResult, others: ReadonlyArray<FoldResult>): LocalModel =>
  own.model.map((question, at) => ({
    ...question,
    temperature: fitTemperature(others.flatMap(({ trials }) => trials[at] ?? [])),
  }))

/** A job, and the models that come of it. */
export interface Training {
  readonly job: Job
  /** For each model, from the job's first fold on, the numbers of the folds whose trials calibrate it. */
  readonly calibratedBy: ReadonlyArray<ReadonlyArray<number>>
}

/** How many of a set's folds give enough trials. */
const foldsForTrials = ({ rows, folds, study }: TrainingSet): number => {
  const labelled = countOf(rows, ({ gold }) => lookup(gold, study.gated.name) !== undefined)
  return Math.ceil((trialCounts.least * folds.length) / labelled)
}

/**
 * A model for each fold. It is calibrated on the first other folds, so no row's gold sets its own confidence, and
 * the first models can answer while the last are trained.
 */
export const crossValidation = (set: TrainingSet, variant: Variant): Training => {
  const count = foldsForTrials(set)
  const numbers = [...set.folds.keys()]
  return {
    job: { set, variant, folds: set.folds.map((fold, at) => (at <= count ? fold : { ...fold, unseen: [] })) },
    calibratedBy: numbers.map((own) => numbers.filter((other) => other !== own).slice(0, count)),
  }
}

/** One model of all the rows. Models of some folds are trained only to calibrate it. */
export const onAllRows = (set: TrainingSet, variant: Variant): Training => {
  const forTrials = set.folds.slice(0, foldsForTrials(set))
  return {
    job: { set, variant, folds: [{ seen: set.rows, unseen: [] }, ...forTrials] },
    calibratedBy: [forTrials.map((_, at) => at + 1)],
  }
}
