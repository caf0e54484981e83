import * as Array from "effect/Array"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Order from "effect/Order"
import type * as Scope from "effect/Scope"
import { InputError } from "../../../domain/base/files/InputError.js"
import type { DataRow } from "../../../domain/study/dataset/Dataset.js"
import type { LocalSpec } from "../../../domain/study/file/BackendSpec.js"
import { continuesQuestion, type Study } from "../../../domain/study/file/Study.js"
import { answerWith, type LocalModel } from "../../../domain/study/local/LocalModel.js"
import { foldFinder, fromStudyData, fromTrainFile, type TrainingSet } from "../../../domain/study/local/TrainingSet.js"
import { calibrate, crossValidation, onAllRows, type Training } from "../../../domain/study/local/training.js"
import type { Chain, Side } from "../../../domain/study/run/Plan.js"
import { type Variant, variants } from "../../../domain/study/Variant.js"
import { type Backend, inProcess, timedReply } from "../Backend.js"
import { Trainer } from "../Trainer.js"

const rowsOf = ({ rounds }: Side, source: "data" | "anchor"): ReadonlyArray<DataRow> =>
  rounds.find((round) => round.source === source)?.rows ?? []

const trainingSetOf = (
  study: Study,
  side: Side,
  { train: file }: LocalSpec,
): Either.Either<TrainingSet, InputError> => {
  if (file === undefined) return fromStudyData(study, rowsOf(side, "data"))
  if (file === study.data) {
    const problem = "is the study's data file too. To cross-validate on that file, leave train out"
    return Either.left(new InputError({ file, problem }))
  }
  return fromTrainFile(study, file, side.train?.rows ?? [], [...rowsOf(side, "data"), ...rowsOf(side, "anchor")])
}

/** Starts a training, and gives a way to wait for each of its models by number. */
const startTraining = ({
  job,
  calibratedBy,
}: Training): Effect.Effect<(model: number) => Effect.Effect<LocalModel>, never, Trainer | Scope.Scope> =>
  Effect.gen(function* () {
    const resultOf = yield* (yield* Trainer).start(job)
    return yield* Effect.cachedFunction((model: number) =>
      Effect.zipWith(resultOf(model), Effect.forEach(calibratedBy[model] ?? [], resultOf), calibrate),
    )
  })

/** The model that `study export` ships: that of the `train` file, or one of all the study's rows. */
export const trainForExport = (
  study: Study,
  side: Side,
  spec: LocalSpec,
  variant: Variant,
): Effect.Effect<LocalModel, InputError, Trainer> =>
  Effect.gen(function* () {
    const modelOf = yield* startTraining(onAllRows(yield* trainingSetOf(study, side, spec), variant))
    return yield* modelOf(0)
  }).pipe(Effect.scoped)

/** A linear model trained on the user's own labels. Each variant is trained when it is first asked. */
export const localBackend = (
  study: Study,
  side: Side,
  spec: LocalSpec,
): Effect.Effect<Backend, InputError, Trainer | Scope.Scope> =>
  Effect.gen(function* () {
    const set = yield* trainingSetOf(study, side, spec)
    const context = yield* Effect.context<Trainer | Scope.Scope>()
    const isCrossValidated = spec.train === undefined
    const foldOf = isCrossValidated ? foldFinder(set) : () => 0
    const modelsOf = yield* Effect.cachedFunction((variant: Variant) =>
      Effect.provide(startTraining((isCrossValidated ? crossValidation : onAllRows)(set, variant)), context),
    )
    const placeOf = ({ round, rows: [row] }: Chain): readonly [number, number] => [
      variants.indexOf(round.variant),
      row === undefined ? 0 : foldOf(row.turnId, row.state),
    ]
    return {
      ...inProcess,
      model: "local",
      ...(isCrossValidated && { folds: set.folds.length }),
      answersOnly: [...set.labelSets.map(({ name }) => name), continuesQuestion],
      warnings: set.warnings,
      // One variant is trained at a time, and its folds are answered in the order in which they are done.
      arrange: (chains) => Array.sortWith(chains, placeOf, Order.tuple(Order.number, Order.number)),
      answer: (task) =>
        modelsOf(task.variant).pipe(
          Effect.flatMap((modelOf) => modelOf(foldOf(task.sample.id, task.state))),
          Effect.flatMap((model) => timedReply(Effect.sync(() => answerWith(model, task)))),
        ),
    }
  })
