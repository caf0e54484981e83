import { foldsOf } from "../../src/domain/classifier/linear/folds.js"
import type { Linear } from "../../src/domain/classifier/linear/Linear.js"
import { type Recipe, train } from "../../src/domain/classifier/linear/train.js"
import type { Reader } from "../../src/domain/classifier/text/passage.js"
import { bagsOf, type EmbeddedModel } from "../../src/domain/router/model/EmbeddedModel.js"
import { type ParsedRequest, parseRequest, wordingBags } from "../../src/domain/router/model/features.js"
import { type CorpusRow, labelsOf } from "../../src/domain/router/model/TrainingRow.js"
import { pipelineIds } from "../../src/domain/router/routing/Pipeline.js"
import { acceptance, lengthSlopes, priorFor, temperature } from "./calibration.js"
import { type Ask, trainClauses } from "./trainClauses.js"

interface ParsedRow {
  readonly row: CorpusRow
  readonly request: ParsedRequest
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

const trainContinuation = (parsed: ReadonlyArray<ParsedRow>): Linear =>
  train(
    parsed
      .filter(({ row }) => row.previousTurn !== undefined)
      .map(({ row, request }) => ({ bags: wordingBags(request), label: Number(row.continues) })),
    continuationRecipe,
  )

/** Each row is judged by a continuation model that has not seen it, so the routes learn how far to trust that model. */
const trainRoutes = (parsed: ReadonlyArray<ParsedRow>): Linear => {
  const examples = foldsOf(parsed, ({ row }) => row.conversation, 4).flatMap(({ seen, unseen }) => {
    const continuation = trainContinuation(seen)
    return unseen.map(({ row, request }) => ({ bags: bagsOf(continuation, request), ...labelsOf(row) }))
  })
  const routes = train(examples, routesRecipe)
  return { ...routes, scale: routes.scale / temperature }
}

export const trainEmbeddedModel = (
  rows: ReadonlyArray<CorpusRow>,
  asks: ReadonlyArray<Ask>,
  reader: Reader,
): EmbeddedModel => {
  const parsed = rows.map((row) => ({ row, request: parseRequest(row, reader) }))
  return {
    reader,
    continuation: trainContinuation(parsed),
    routes: trainRoutes(parsed),
    clauses: trainClauses(rows, asks, reader),
    prior: priorFor(rows),
    lengthSlopes,
    acceptance,
  }
}
