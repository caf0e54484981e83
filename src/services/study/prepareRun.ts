import type { NonEmptyReadonlyArray } from "effect/Array"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { ReadError } from "../../domain/base/files/InputError.js"
import type { Dataset } from "../../domain/study/dataset/Dataset.js"
import type { BackendSpec } from "../../domain/study/file/BackendSpec.js"
import type { Study } from "../../domain/study/file/Study.js"
import { makePlan, type Plan, type Side } from "../../domain/study/run/Plan.js"
import type { TableReader } from "../tables/TableReader.js"
import { type Backend, Backends, type OpenError } from "./Backend.js"
import { loggedColumns } from "./backends/column.js"
import { type Digests, digestsOf } from "./digests.js"
import { loadDataset } from "./loadDataset.js"
import type { StudyFiles } from "./StudyFiles.js"

/** The candidate or the incumbent, with the backend that answers for it. */
export interface ReadySide extends Side {
  readonly backend: Backend
}

/** A plan whose backends are open, and have been asked nothing yet. */
export interface Run extends Plan {
  readonly sides: NonEmptyReadonlyArray<ReadySide>
  /** What was noticed in the rows and the backends, in the study's language. */
  readonly warnings: ReadonlyArray<string>
  readonly digests: Digests
}

const loadTrain = (
  study: Study,
  spec: BackendSpec | undefined,
): Effect.Effect<Dataset | undefined, ReadError, TableReader> =>
  spec?.backend === "local" && spec.train !== undefined
    ? loadDataset(study, { file: spec.train, purpose: "train" })
    : Effect.succeed(undefined)

/** Reads and checks every row. */
export const loadPlan = (study: Study): Effect.Effect<Plan, ReadError, TableReader> =>
  Effect.gen(function* () {
    const logged = [study.candidate, study.incumbent].flatMap(loggedColumns)
    const data = yield* loadDataset(study, { file: study.data, purpose: "data", logged })
    const anchor = study.anchor
      ? yield* loadDataset(study, {
          file: study.anchor.data,
          purpose: "anchor",
          logged: loggedColumns(study.candidate),
        })
      : undefined
    const train = yield* Effect.all({
      candidate: loadTrain(study, study.candidate),
      incumbent: loadTrain(study, study.incumbent),
    })
    return makePlan(study, data, anchor, train)
  })

/** Does all that can fail for free, so that a wrong row, key or file is found before any call is paid for. */
export const prepareRun = (
  study: Study,
): Effect.Effect<Run, OpenError, TableReader | StudyFiles | Backends | Scope.Scope> =>
  Effect.gen(function* () {
    const { open } = yield* Backends
    const plan = yield* loadPlan(study)
    const sides = yield* Effect.forEach(plan.sides, (side) =>
      Effect.map(open(study, side), (backend) => ({ ...side, backend })),
    )
    const warnings = [plan.data, ...sides.map(({ backend }) => backend)].flatMap(({ warnings }) => warnings)
    const digests = yield* digestsOf(plan)
    return { ...plan, sides, digests, warnings: warnings.map((warning) => warning[study.language]) }
  }).pipe(Effect.withSpan("prepareRun"))
