import * as Context from "effect/Context"
import * as Data from "effect/Data"
import type * as Effect from "effect/Effect"
import type * as Option from "effect/Option"
import type { FileError } from "../../../domain/base/files/FileError.js"
import type { Guess, WeightedWord } from "../../../domain/router/model/Guess.js"
import type { Request } from "../../../domain/router/routing/Decision.js"

/** A model file that can be read but not used. */
export class ModelDamaged extends Data.TaggedError("ModelDamaged")<{
  readonly path: string
  readonly problem: string
}> {
  override get message(): string {
    return `can't use the model ${this.path}: ${this.problem}`
  }
}

export type ModelError = ModelDamaged | FileError

export interface ModelStatus {
  readonly inUse: "personal" | "shipped"
  /** Why a personal model that exists is not in use. */
  readonly damage: Option.Option<ModelError>
}

/** The embedded model. It fails only where the shipped weights are lost or damaged. */
export class RouteModel extends Context.Tag("turnout/RouteModel")<
  RouteModel,
  {
    readonly guess: (request: Request) => Effect.Effect<Guess, ModelError>
    /** The words that weighed most for the guess, the heaviest first. Far slower than `guess`. */
    readonly explain: (request: Request) => Effect.Effect<ReadonlyArray<WeightedWord>, ModelError>
    readonly status: Effect.Effect<ModelStatus, ModelError>
  }
>() {}
