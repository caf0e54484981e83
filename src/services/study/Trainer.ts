import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { FoldResult, Job } from "../../domain/study/local/training.js"

/** Waits for the result of the job's fold with that number. */
export type ResultOf = (fold: number) => Effect.Effect<FoldResult>

/** Does the long computations of the `local` backend. Every layer gives the same results. */
export class Trainer extends Context.Tag("turnout/Trainer")<
  Trainer,
  {
    /** Starts on a job's folds, the first ones first. What is not done when the scope closes is dropped. */
    readonly start: (job: Job) => Effect.Effect<ResultOf, never, Scope.Scope>
  }
>() {}
