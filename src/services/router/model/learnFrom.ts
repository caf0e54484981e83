import * as Effect from "effect/Effect"
import { type Learning, personalise, type TooLittleToLearn } from "../../../domain/router/model/personalise.js"
import type { TrainingRow } from "../../../domain/router/model/TrainingRow.js"
import { ModelStore } from "./ModelStore.js"
import type { ModelError } from "./RouteModel.js"

/** Trains a personal model, and keeps it only where it proves better than the shipped one. */
export const learnFrom = (
  rows: ReadonlyArray<TrainingRow>,
): Effect.Effect<Learning, ModelError | TooLittleToLearn, ModelStore> =>
  Effect.gen(function* () {
    const store = yield* ModelStore
    const learning = yield* personalise(yield* store.shipped, rows)
    if (learning.finding === "better") yield* store.savePersonal(learning.personal)
    return learning
  })
