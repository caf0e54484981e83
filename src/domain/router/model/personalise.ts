import * as Data from "effect/Data"
import * as Either from "effect/Either"
import { countOf } from "../../base/statistics/summaries.js"
import { foldsOf } from "../../classifier/linear/folds.js"
import { score } from "../../classifier/linear/Linear.js"
import { fitTemperature } from "../../classifier/linear/temperature.js"
import { type Recipe, train } from "../../classifier/linear/train.js"
import { pipelineIds, pipelines } from "../routing/Pipeline.js"
import { bagsOf, guessFrom, type Personal, type Router, shippedLogits } from "./EmbeddedModel.js"
import { readRequest } from "./features.js"
import { defaultThreshold, type Guess } from "./Guess.js"
import { accepts, type Lesson, labelsOf } from "./TrainingRow.js"

export const lessonLimits = { fewest: 20, most: 20_000 }

/** The labels can't teach a model, or can't check one. */
export class TooLittleToLearn extends Data.TaggedError("TooLittleToLearn")<{ readonly problem: string }> {
  override get message(): string {
    return `nothing was learnt: ${this.problem}`
  }
}

/** How a model did on lessons that it was not trained on, in counts. */
export interface Marks {
  readonly right: number
  readonly decided: number
  readonly wronglyDecided: number
}

/** `better` is the only verdict under which a personal model is kept. */
export type Verdict = "better" | "no-better" | "bolder-and-wrong"

export interface Learnt {
  readonly lessons: number
  readonly conversations: number
  /** The shipped model. An earlier personal one has seen these lessons, so they can't judge it. */
  readonly before: Marks
  readonly after: Marks
  readonly verdict: Verdict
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

interface Mark {
  readonly right: boolean
  readonly decided: boolean
}

const mark = (lesson: Lesson, { pipeline, confidence }: Guess): Mark => ({
  right: accepts(lesson, pipeline),
  decided: pipelines[pipeline].light && confidence >= defaultThreshold,
})

const total = (marks: ReadonlyArray<Mark>): Marks => ({
  right: countOf(marks, ({ right }) => right),
  decided: countOf(marks, ({ decided }) => decided),
  wronglyDecided: countOf(marks, ({ decided, right }) => decided && !right),
})

/** Better takes more guesses mended than broken, by a sign test, and no worse a record where it decides alone. */
const judge = (
  pairs: ReadonlyArray<Record<"before" | "after", Mark>>,
): Pick<Learnt, "before" | "after" | "verdict"> => {
  const before = total(pairs.map((pair) => pair.before))
  const after = total(pairs.map((pair) => pair.after))
  const changed = countOf(pairs, (pair) => pair.before.right !== pair.after.right)
  if (after.right - before.right <= beyondChance * Math.sqrt(changed)) return { before, after, verdict: "no-better" }
  const errorAllowed = Math.max(toleratedError, before.wronglyDecided / (before.decided || 1))
  const isSafe = after.wronglyDecided <= Math.max(before.wronglyDecided, errorAllowed * after.decided)
  return { before, after, verdict: isSafe ? "better" : "bolder-and-wrong" }
}

const shortcoming = (lessons: ReadonlyArray<Lesson>, conversations: number): string | undefined => {
  if (lessons.length < lessonLimits.fewest) {
    const advice = "Labels gather as you tag prompts and as the agent routes them, or give a labelled file"
    return `too few labelled prompts: found ${lessons.length}, expected at least ${lessonLimits.fewest}. ${advice}`
  }
  const [route, other] = new Set(lessons.map((lesson) => lesson.route))
  if (other === undefined) return `only one class: every prompt is labelled ${route}, expected at least two pipelines`
  return conversations < 2 ? "all prompts are from one conversation, which leaves none to check on" : undefined
}

/** Trains what a user's labels add to the shipped model, and checks it on conversations that it was kept from. */
export const personalise = (
  shipped: Router,
  lessons: ReadonlyArray<Lesson>,
): Either.Either<Learnt, TooLittleToLearn> => {
  const conversations = new Set(lessons.map(({ conversation }) => conversation)).size
  const problem = shortcoming(lessons, conversations)
  if (problem !== undefined) return Either.left(new TooLittleToLearn({ problem }))

  const examples = lessons.map((lesson) => {
    const reading = readRequest(lesson, shipped.reader)
    const bags = bagsOf(shipped.continuation, reading)
    return { lesson, reading, bags, prior: shippedLogits(shipped, reading, bags), ...labelsOf(lesson) }
  })
  const trials = foldsOf(examples, ({ lesson }) => lesson.conversation, 5).flatMap(({ seen, unseen }) => {
    const routes = train(seen, recipe)
    return unseen.map((example) => ({ ...example, routes, logits: score(routes, example.bags, example.prior) }))
  })
  const temperature = Math.max(lowestTemperature, fitTemperature(trials))
  const pairs = trials.map(({ lesson, reading, routes }) => ({
    before: mark(lesson, guessFrom(shipped, reading)),
    after: mark(lesson, guessFrom({ ...shipped, personal: { routes, temperature } }, reading)),
  }))
  const personal = { routes: train(examples, recipe), temperature }
  return Either.right({ lessons: lessons.length, conversations, ...judge(pairs), personal })
}
