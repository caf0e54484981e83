import { lookup } from "../../base/schema/Dictionary.js"
import type { Example } from "../../classifier/linear/encode.js"
import { type Fold, foldsOf } from "../../classifier/linear/folds.js"
import { type Bag, score } from "../../classifier/linear/Linear.js"
import type { Steps } from "../../classifier/linear/Steps.js"
import { fitTemperature, type Trial } from "../../classifier/linear/temperature.js"
import { type Recipe, trainInSteps } from "../../classifier/linear/train.js"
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

/** A training set as one variant shows it, less the previous decision, which differs from fold to fold. */
export interface Featurised extends TrainingSet {
  readonly variant: Variant
  readonly textBags: BagsOf
}

/** The model of one fold, not yet calibrated, and for each of its questions how it did on the unseen rows. */
export interface FoldResult {
  readonly model: LocalModel
  readonly trials: ReadonlyArray<ReadonlyArray<Trial>>
}

/** How many trials fix one temperature. */
const trialCounts = { least: 500, most: 2000 }
const rowsInAStep = 2000

const recipeFor = (classes: number): Recipe => ({
  classes,
  // At four bytes a weight, this holds the weights under 100 MB however many classes there are.
  keys: Math.min(150_000, Math.floor(20_000_000 / classes)),
  epochs: 6,
  rate: 1,
  dropout: 0.5,
  margin: 3,
  negligible: 0.02,
  bayes: 0.15,
})

export function* featurise(set: TrainingSet, variant: Variant): Steps<Featurised> {
  const bags = new Map<DataRow, ReadonlyArray<Bag>>()
  for (const row of set.rows) {
    bags.set(row, stateBags(stateFor(seesPreviousTurn(variant) ? "V1" : "V0", row, null)))
    if (bags.size % rowsInAStep === 0) yield
  }
  return { ...set, variant, textBags: (row) => bags.get(row) ?? [] }
}

const examplesOf = ({ name, labels }: LabelSet, rows: ReadonlyArray<DataRow>, bagsOf: BagsOf): ReadonlyArray<Example> =>
  rows.flatMap((row) => {
    const gold = lookup(row.gold, name)
    return gold === undefined ? [] : [{ bags: bagsOf(row), label: labels.indexOf(gold) }]
  })

function* fit(labelSets: ReadonlyArray<LabelSet>, rows: ReadonlyArray<DataRow>, bagsOf: BagsOf): Steps<LocalModel> {
  const model: Array<QuestionModel> = []
  for (const set of labelSets) {
    const linear = yield* trainInSteps(examplesOf(set, rows, bagsOf), recipeFor(set.labels.length))
    model.push({ ...set, linear, temperature: 1 })
  }
  return model
}

type Decisions = ReadonlyMap<DataRow | undefined, PreviousDecision | null>

/**
 * For each row of a fold, what a model that has not seen its case decides. Trained on the previous turn's gold, a
 * model would trust its own mistakes, and one of them would spoil the rest of a conversation.
 */
function* decideOutOfFold({ study, labelSets, textBags }: Featurised, fold: Fold<DataRow>): Steps<Decisions> {
  const decisions = new Map<DataRow, PreviousDecision | null>()
  const choices = labelSets.filter(({ type }) => type === "choice")
  for (const [at, { seen, unseen }] of foldsOf(fold.seen, ({ caseId }) => caseId, 3).entries()) {
    const model = yield* fit(choices, seen, textBags)
    // None of these models has seen the outer fold's unseen rows, so the first decides those too.
    const turnsBefore = (at === 0 ? [...unseen, ...fold.unseen] : unseen).flatMap(({ previous }) => previous ?? [])
    for (const row of turnsBefore) {
      decisions.set(row, decisionFrom(study, finalAnswers(study, "V1", answerAll(model, textBags(row)), null)))
    }
  }
  return decisions
}

function* bagsIn(set: Featurised, fold: Fold<DataRow>): Steps<BagsOf> {
  const { study, variant, textBags } = set
  if (!seesPreviousDecision(variant)) return textBags
  const own = isSelfFed(variant) ? yield* decideOutOfFold(set, fold) : undefined
  return (row) => {
    const decision = own ? own.get(row.previous) : goldDecision(study, row)
    return [...textBags(row), ...stateBags({ previous_decision: decision?.labels ?? null })]
  }
}

/** At most `count` items, evenly spaced. */
const sample = <A>(items: ReadonlyArray<A>, count: number): ReadonlyArray<A> => {
  const stride = Math.ceil(items.length / count)
  return items.filter((_, at) => at % stride === 0)
}

/** Trains on the seen rows, and tries at most `kept` of the unseen ones. */
export function* trainFold(set: Featurised, fold: Fold<DataRow>, kept = trialCounts.least): Steps<FoldResult> {
  const bagsOf = yield* bagsIn(set, fold)
  const model = yield* fit(set.labelSets, fold.seen, bagsOf)
  const trialsOf = (question: QuestionModel): ReadonlyArray<Trial> =>
    sample(examplesOf(question, fold.unseen, bagsOf), kept).map(({ bags, label }) => ({
      logits: score(question.linear, bags),
      label,
    }))
  return { model, trials: model.map(trialsOf) }
}

const calibrate = (model: LocalModel, others: ReadonlyArray<FoldResult>): LocalModel =>
  model.map((question, at) => {
    const pooled = others.flatMap(({ trials }) => trials[at] ?? [])
    return { ...question, temperature: fitTemperature(sample(pooled, trialCounts.most)) }
  })

/** Each fold's model, calibrated on the other folds' rows, so that no row's gold sets its own confidence. */
export const calibrateFolds = (results: ReadonlyArray<FoldResult>): ReadonlyArray<LocalModel> =>
  results.map((own) =>
    calibrate(
      own.model,
      results.filter((other) => other !== own),
    ),
  )

/** A model of all the rows, calibrated on as many folds as it takes. */
export function* trainOnAllRows(set: TrainingSet, variant: Variant): Steps<LocalModel> {
  const featurised = yield* featurise(set, variant)
  const results: Array<FoldResult> = []
  for (const fold of set.folds) {
    if (results.flatMap(({ trials }) => trials[0] ?? []).length >= trialCounts.least) break
    results.push(yield* trainFold(featurised, fold, trialCounts.most))
  }
  const { model } = yield* trainFold(featurised, { seen: set.rows, unseen: [] })
  return calibrate(model, results)
}
