import { type PipelineId, pipelineIds } from "../../routing/Pipeline.js"
import { countOf } from "../../statistics/summaries.js"
import { foldsOf } from "../linear/folds.js"
import type { Linear } from "../linear/Linear.js"
import { type Recipe, train } from "../linear/train.js"
import type { Reader } from "../text/passage.js"
import { type Reading, readRequest, wordingBags } from "./features.js"
import { accepts, type Lesson, labelsOf } from "./Lesson.js"
import { bagsOf, type Router } from "./Router.js"

export interface CorpusLesson extends Lesson {
  readonly continues: boolean
}

interface Read {
  readonly lesson: CorpusLesson
  readonly reading: Reading
}

const continuationRecipe: Recipe = { classes: 2, keys: 15_000, epochs: 6, rate: 0.3, dropout: 0.3, margin: 0, bayes: 0 }
const routesRecipe: Recipe = {
  classes: pipelineIds.length,
  keys: 120_000,
  epochs: 6,
  rate: 0.5,
  dropout: 0.35,
  margin: 2,
  bayes: 0.35,
}

/**
 * Divides the logits. Real prompts are less like the corpus than its rows are like each other, so this is fitted on
 * real ones: `npm run bench:accuracy` shows whether it still holds.
 */
const temperature = 2.3

/** About how many of 100 real prompts need each pipeline. */
const realMix: Readonly<Record<PipelineId, number>> = {
  chat: 33,
  fix: 7,
  "quick-dev": 31,
  standard: 9,
  full: 2,
  "test-first": 0.5,
  "ui-only": 2,
  "review-only": 4,
  "docs-only": 11,
  security: 0.8,
}

/** Goes half of the way from the corpus's mix to the real one, since each user's differs again. */
const priorFor = (lessons: ReadonlyArray<Lesson>): ReadonlyArray<number> =>
  pipelineIds.map((id) => {
    const inCorpus = (100 * countOf(lessons, ({ route }) => route === id)) / lessons.length
    return Math.log(realMix[id] / inCorpus) / 2
  })

const trainContinuation = (rows: ReadonlyArray<Read>): Linear =>
  train(
    rows
      .filter(({ lesson }) => lesson.previousTurn !== undefined)
      .map(({ lesson, reading }) => ({ bags: wordingBags(reading), label: Number(lesson.continues) })),
    continuationRecipe,
  )

/** Each row is judged by a continuation model that has not seen it, so the routes learn how far to trust that model. */
const trainRoutes = (rows: ReadonlyArray<Read>): Linear => {
  const examples = foldsOf(rows, ({ lesson }) => lesson.conversation, 4).flatMap(({ seen, unseen }) => {
    const continuation = trainContinuation(seen)
    return unseen.map(({ lesson, reading }) => ({ bags: bagsOf(continuation, reading), ...labelsOf(lesson) }))
  })
  const routes = train(examples, routesRecipe)
  return { ...routes, scale: routes.scale / temperature }
}

const acceptanceIn = (lessons: ReadonlyArray<Lesson>): Router["acceptance"] =>
  pipelineIds.map((best) => {
    const own = lessons.filter(({ route }) => route === best)
    return pipelineIds.map((other) => own.filter((lesson) => accepts(lesson, other)).length / (own.length || 1))
  })

export const trainRouter = (lessons: ReadonlyArray<CorpusLesson>, reader: Reader): Router => {
  const rows = lessons.map((lesson) => ({ lesson, reading: readRequest(lesson, reader) }))
  return {
    reader,
    continuation: trainContinuation(rows),
    routes: trainRoutes(rows),
    prior: priorFor(lessons),
    acceptance: acceptanceIn(lessons),
  }
}
