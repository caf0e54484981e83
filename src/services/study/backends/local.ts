import * as Effect from "effect/Effect"
import { InputError, type ReadError } from "../../../domain/base/files/InputError.js"
import type { DataRow } from "../../../domain/study/dataset/Dataset.js"
import type { LocalSpec } from "../../../domain/study/file/BackendSpec.js"
import { continuesQuestion, type Study } from "../../../domain/study/file/Study.js"
import { answerWith, type LocalModel } from "../../../domain/study/local/LocalModel.js"
import { foldFinder, fromStudyData, fromTrainFile, type TrainingSet } from "../../../domain/study/local/TrainingSet.js"
import { crossValidation, onAllRows } from "../../../domain/study/local/training.js"
import type { Side } from "../../../domain/study/run/Plan.js"
import type { Variant } from "../../../domain/study/Variant.js"
import type { TableReader } from "../../tables/TableReader.js"
import { type Backend, inProcess, timedReply } from "../Backend.js"
import { loadDataset } from "../loadDataset.js"
import { Trainer } from "../Trainer.js"

const rowsOf = ({ rounds }: Side, source: "data" | "anchor"): ReadonlyArray<DataRow> =>
  rounds.find((round) => round.source === source)?.rows ?? []

const loadTrainingSet = (
  study: Study,
  side: Side,
  { train: file }: LocalSpec,
): Effect.Effect<TrainingSet, ReadError, TableReader> =>
  Effect.gen(function* () {
    if (file === undefined) return yield* fromStudyData(study, rowsOf(side, "data"))
    if (file === study.data) {
      const problem = "is the study's data file too. To cross-validate on that file, leave train out"
      return yield* new InputError({ file, problem })
    }
    const { rows } = yield* loadDataset(study, { file, purpose: "train" })
    return yield* fromTrainFile(study, file, rows, [...rowsOf(side, "data"), ...rowsOf(side, "anchor")])
  })

/** The model that `study export` ships: that of the `train` file, or one of all the study's rows. */
export const trainForExport = (
  study: Study,
  side: Side,
  spec: LocalSpec,
  variant: Variant,
): Effect.Effect<LocalModel, ReadError, TableReader | Trainer> =>
  Effect.gen(function* () {
    const { job, modelsFrom } = onAllRows(yield* loadTrainingSet(study, side, spec), variant)
    const [model = []] = modelsFrom(yield* (yield* Trainer).train(job))
    return model
  })

/** A linear model trained on the user's own labels. Each variant is trained when it is first asked. */
export const localBackend = (
  study: Study,
  side: Side,
  spec: LocalSpec,
): Effect.Effect<Backend, ReadError, TableReader | Trainer> =>
  Effect.gen(function* () {
    const set = yield* loadTrainingSet(study, side, spec)
    const trainer = yield* Trainer
    const isCrossValidated = spec.train === undefined
    const foldOf = isCrossValidated ? foldFinder(set) : () => 0
    const modelsOf = yield* Effect.cachedFunction((variant: Variant) => {
      const { job, modelsFrom } = (isCrossValidated ? crossValidation : onAllRows)(set, variant)
      return Effect.map(trainer.train(job), modelsFrom)
    })
    return {
      ...inProcess,
      model: "local",
      ...(isCrossValidated && { folds: set.folds.length }),
      answersOnly: [...set.labelSets.map(({ name }) => name), continuesQuestion],
      warnings: set.warnings,
      answer: (task) =>
        Effect.flatMap(modelsOf(task.variant), (models) => {
          const model = models[foldOf(task.sample.id, task.state)] ?? []
          return timedReply(Effect.sync(() => answerWith(model, task)))
        }),
    }
  })
