import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { fromStudyData } from "../../../src/domain/study/local/TrainingSet.js"
import { crossValidation } from "../../../src/domain/study/local/training.js"
import { layerInProcess, layerThreads } from "../../../src/layers/study/trainer.js"
import { Trainer } from "../../../src/services/study/Trainer.js"
import { datasetOf, studyOf, turns } from "../../support/study.js"

const { rows } = datasetOf(turns(15, 3, (at) => ({ intent: at % 4 ? "answer" : "event" })))
const { job } = crossValidation(Either.getOrThrow(fromStudyData(studyOf(), rows)), "V2-chained")
const train = Effect.flatMap(Trainer, (trainer) => trainer.start(job)).pipe(
  Effect.flatMap((resultOf) => Effect.forEach(job.folds.keys(), resultOf)),
  Effect.scoped,
)

it.live("threads give the very models that one process does", () =>
  Effect.gen(function* () {
    const expected = yield* Effect.provide(train, layerInProcess)
    const results = yield* Effect.provide(train, layerThreads)
    expect(results).toHaveLength(5)
    expect(JSON.stringify(results) === JSON.stringify(expected)).toBe(true)
  }),
)
