import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Steps } from "../../domain/classifier/linear/Steps.js"

/** Runs the long computations of the `local` backend, so that they can be watched and interrupted. */
export class Trainer extends Context.Tag("turnout/Trainer")<
  Trainer,
  {
    /** `title` tells the user what is being done. */
    readonly run: <A>(title: string, steps: Steps<A>) => Effect.Effect<A>
  }
>() {}
