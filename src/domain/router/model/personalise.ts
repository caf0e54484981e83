import * as Data from "effect/Data"
import * as Either from "effect/Either"
import { countOf } from "../../base/statistics/summaries.js"
import { foldsOf } from "../../classifier/linear/folds.js"
import { score } from "../../classifier/linear/Linear.js"
import { fitTemperature } from "../../classifier/linear/temperature.js"
import { type Recipe, train } from "../../classifier/linear/train.js"
import { pipelineIds, pipelines } from "../routing/Pipeline.js"
import { bagsOf, type EmbeddedModel, guessFrom, type Personal, shippedLogits } from "./EmbeddedModel.js"
import { parseRequest } from "./features.js"
import { defaultThreshold, type Guess } from "./Guess.js"
import { accepts, labelsOf, type TrainingRow } from "./TrainingRow.js"

export const rowLimits = { fewest: 20, most: 20_000 }

/** The labels can't teach a model, or can't check one. */
export class TooLittleToLearn extends Data.TaggedError("TooLittleToLearn")<{ readonly problem: string }> {
  override get message(): string {
    return `nothing was learnt: ${this.problem}`
  }
}

/** How a model did on rows that it was not trained on, in counts. */
export interface GuessCounts {
  readonly right: number
  readonly decided: number
  readonly wronglyDecided: number
}

/** `better` is the only finding under which a personal model is kept. */
export type Finding = "better" | "no-better" | "bolder-and-wrong"

export interface Learning {
  readonly rows: number
  readonly conversations: number
  /** The shipped model. An earlier personal one has seen these rows, so they can't judge it. */
  readonly before: GuessCounts
  readonly after: GuessCounts
  readonly finding: Finding
  readonly personal: Personal
}

const recipe: Recipe = {
  classes: pipelineIds.length,
  keys: 30_000,
  epochs: 10,
  rate: 0.4,
  dropout: 0.4,
  margin: 0,
  bayes: 0,
}
/** A user's repetitive prompts may call for sharper logits than prompts of other kinds can bear. */
const lowestTemperature = 0.8
/** The share of wrong decisions that the router may make alone. */
const toleratedError = 0.05
/** The one-sided 5% point of the normal distribution. */
const beyondChance = 1.645

interface GuessResult {
  readonly right: boolean
  readonly decided: boolean
}

const resultOf = (row: TrainingRow, { pipeline, confidence }: Guess): GuessResult => ({
  right: accepts(row, pipeline),
  decided: pipelines[pipeline].light && confidence >= defaultThreshold,
})

const total = (results: ReadonlyArray<GuessResult>): GuessCounts => ({
  right: countOf(results, ({ right }) => right),
  decided: countOf(results, ({ decided }) => decided),
  wronglyDecided: countOf(results, ({ decided, right }) => decided && !right),
})

/** Better takes more guesses mended than broken, by a sign test, and no worse a record where it decides alone. */
const judge = (
  pairs: ReadonlyArray<Record<"before" | "after", GuessResult>>,
): Pick<Learning, "before" | "after" | "finding"> => {
  const before = total(pairs.map((pair) => pair.before))
  const after = total(pairs.map((pair) => pair.after))
  const changed = countOf(pairs, (pair) => pair.before.right !== pair.after.right)
  if (after.right - before.right <= beyondChance * Math.sqrt(changed)) return { before, after, finding: "no-better" }
  const errorAllowed = Math.max(toleratedError, before.wronglyDecided / (before.decided || 1))
  const isSafe = after.wronglyDecided <= Math.max(before.wronglyDecided, errorAllowed * after.decided)
  return { before, after, finding: isSafe ? "better" : "bolder-and-wrong" }
}

const shortcoming = (rows: ReadonlyArray<TrainingRow>, conversations: number): string | undefined => {
  if (rows.length < rowLimits.fewest) {
    const advice = "Labels gather as you tag prompts and as the agent routes them, or give a labelled file"
    return `too few labelled prompts: found ${rows.length}, expected at least ${rowLimits.fewest}. ${advice}`
  }
  const [route, other] = new Set(rows.map((row) => row.route))
  if (other === undefined) return `only one class: every prompt is labelled ${route}, expected at least two pipelines`
  return conversations < 2 ? "all prompts are from one conversation, which leaves none to check on" : undefined
}

/** Trains what a user's labels add to the shipped model, and checks it on conversations that it was kept from. */
export const personalise = (
  shipped: EmbeddedModel,
  rows: ReadonlyArray<TrainingRow>,
): Either.Either<Learning, TooLittleToLearn> => {
  const conversations = new Set(rows.map(({ conversation }) => conversation)).size
  const problem = shortcoming(rows, conversations)
  if (problem !== undefined) return Either.left(new TooLittleToLearn({ problem }))

  const examples = rows.map((row) => {
    const request = parseRequest(row, shipped.reader)
    const bags = bagsOf(shipped.continuation, request)
    return { row, request, bags, prior: shippedLogits(shipped, request, bags), ...labelsOf(row) }
  })
  const trials = foldsOf(examples, ({ row }) => row.conversation, 5).flatMap(({ seen, unseen }) => {
    const routes = train(seen, recipe)
    return unseen.map((example) => ({ ...example, routes, logits: score(routes, example.bags, example.prior) }))
  })
  const temperature = Math.max(lowestTemperature, fitTemperature(trials))
  const pairs = trials.map(({ row, request, routes }) => ({
    before: resultOf(row, guessFrom(shipped, request)),
    after: resultOf(row, guessFrom({ ...shipped, personal: { routes, temperature } }, request)),
  }))
  const personal = { routes: train(examples, recipe), temperature }
  return Either.right({ rows: rows.length, conversations, ...judge(pairs), personal })
}
