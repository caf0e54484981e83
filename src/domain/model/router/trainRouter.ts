import { pipelineIds } from "../../routing/Pipeline.js"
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

const continuationRecipe: Recipe = { classes: 2, keys: 15_000, epochs: 6, rate: 0.3, dropout: 0.3, margin: 0 }
const routesRecipe: Recipe = {
  classes: pipelineIds.length,
  keys: 90_000,
  epochs: 10,
  rate: 0.5,
  dropout: 0.5,
  margin: 1,
}

/**
 * Divides the logits. Real prompts are less like the corpus than its rows are like each other, so this is fitted on
 * real ones: `npm run bench:accuracy` shows whether it still holds.
 */
const temperature = 1.4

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
  return { reader, continuation: trainContinuation(rows), routes: trainRoutes(rows), acceptance: acceptanceIn(lessons) }
}
