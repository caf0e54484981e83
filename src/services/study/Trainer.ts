import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { FoldResult, Job } from "../../domain/study/local/training.js"

/** Does the long computations of the `local` backend. Every layer gives the same results, in the folds' order. */
export class Trainer extends Context.Tag("turnout/Trainer")<
  Trainer,
  { readonly train: (job: Job) => Effect.Effect<ReadonlyArray<FoldResult>> }
>() {}
