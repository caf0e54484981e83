import { join } from "node:path"
import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { corpusRowOf, LabelledPrompt, readCorpus, readJsonLines } from "../../../scripts/model/corpus.js"
import { guess } from "../../../src/domain/router/model/EmbeddedModel.js"
import { accepts } from "../../../src/domain/router/model/TrainingRow.js"
import { readShipped } from "../../../src/layers/router/model/routeModelFile.js"

const real = readJsonLines(
  LabelledPrompt,
  join(process.env.TURNOUT_TEST_SHARED ?? "../shared", "data/prompts/real.jsonl"),
)

it("was not trained on the real prompts, but for the few words that anyone types", () => {
  const trainedOn = new Set(readCorpus().map(({ prompt }) => prompt.toLowerCase()))
  expect(real.filter(({ prompt }) => prompt.length > 40 && trainedOn.has(prompt.toLowerCase())).length).toBe(0)
})

it("stays as accurate on real prompts as it was measured to be", () => {
  const model = Effect.runSync(readShipped)
  const right = real.map(corpusRowOf).filter((row) => accepts(row, guess(model, row).pipeline))
  expect(right.length / real.length).toBeGreaterThan(0.76)
})
