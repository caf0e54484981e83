import { foldsOf } from "../../classifier/linear/folds.js"
import type { Linear } from "../../classifier/linear/Linear.js"
import { type Recipe, train } from "../../classifier/linear/train.js"
import type { Reader } from "../../classifier/text/passage.js"
import { pipelineIds } from "../routing/Pipeline.js"
import { acceptance, lengthSlopes, priorFor, temperature } from "./calibration.js"
import { bagsOf, type Router } from "./EmbeddedModel.js"
import { type Reading, readRequest, wordingBags } from "./features.js"
import { type Lesson, labelsOf } from "./TrainingRow.js"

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
  epochs: 12,
  rate: 0.33,
  dropout: 0.25,
  margin: 2,
  bayes: 0.35,
}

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

export const trainRouter = (lessons: ReadonlyArray<CorpusLesson>, reader: Reader): Router => {
  const rows = lessons.map((lesson) => ({ lesson, reading: readRequest(lesson, reader) }))
  return {
    reader,
    continuation: trainContinuation(rows),
    routes: trainRoutes(rows),
    prior: priorFor(lessons),
    lengthSlopes,
    acceptance,
  }
}
