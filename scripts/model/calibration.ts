/**
 * How real prompts differ from the corpus. These few round numbers come from real, model-labelled prompts, which are
 * never trained on. `npm run bench:accuracy` shows whether they still hold.
 */

import { countOf } from "../../src/domain/base/statistics/summaries.js"
import type { TrainingRow } from "../../src/domain/router/model/TrainingRow.js"
import { type PipelineId, pipelineIds } from "../../src/domain/router/routing/Pipeline.js"

/** Divides the logits: real prompts are less like the corpus than its rows are like each other. */
export const temperature = 2.3

/** About how many of 100 real prompts need each pipeline. The rarest are rounded up, or they would hardly be hinted. */
const realMix: Readonly<Record<PipelineId, number>> = {
  chat: 32,
  fix: 7,
  "quick-dev": 30,
  standard: 9,
  full: 2,
  "test-first": 1,
  "ui-only": 3,
  "review-only": 4,
  "docs-only": 11,
  security: 2,
}

/** Logits that go half of the way from the corpus's mix to the real one, since each user's differs again. */
export const priorFor = (corpus: ReadonlyArray<TrainingRow>): ReadonlyArray<number> =>
  pipelineIds.map((id) => {
    const inCorpus = (100 * countOf(corpus, ({ route }) => route === id)) / corpus.length
    return Math.log(realMix[id] / inCorpus) / 2
  })

/**
 * Logits for each e-fold of a prompt's length. Everyday words lean to the two commonest routes, and a long prompt
 * holds many of them whatever it asks for.
 */
const perLength: Readonly<Partial<Record<PipelineId, number>>> = { chat: -0.4, "quick-dev": -0.22, standard: -0.05 }

export const lengthSlopes: ReadonlyArray<number> = pipelineIds.map((id) => perLength[id] ?? 0)

/** Where one pipeline is the best, how often another would do as well. */
const alsoFine: Readonly<Record<PipelineId, Partial<Record<PipelineId, number>>>> = {
  chat: { "quick-dev": 0.08, fix: 0.03, "docs-only": 0.03, standard: 0.02, "review-only": 0.02 },
  fix: { "quick-dev": 0.45, chat: 0.1, "docs-only": 0.03 },
  "quick-dev": { chat: 0.18, fix: 0.2, standard: 0.18, "ui-only": 0.02 },
  standard: { "quick-dev": 0.5, chat: 0.07, full: 0.05 },
  full: { standard: 0.3, chat: 0.05, "quick-dev": 0.1 },
  "test-first": { "quick-dev": 0.1, standard: 0.05 },
  "ui-only": { "quick-dev": 0.3, fix: 0.2 },
  "review-only": { chat: 0.3, "docs-only": 0.05, "quick-dev": 0.05, security: 0.05 },
  "docs-only": { chat: 0.15, fix: 0.08, "quick-dev": 0.02 },
  security: { "quick-dev": 0.2, standard: 0.1, fix: 0.05 },
}

export const acceptance: ReadonlyArray<ReadonlyArray<number>> = pipelineIds.map((best) =>
  pipelineIds.map((other) => (other === best ? 1 : (alsoFine[best][other] ?? 0))),
)
