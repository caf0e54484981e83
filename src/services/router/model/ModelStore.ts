import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { FileError } from "../../../domain/base/files/FileError.js"
import type { EmbeddedModel, Personal } from "../../../domain/router/model/EmbeddedModel.js"
import type { ModelError } from "./RouteModel.js"

/** Where the shipped model and the user's personal one are kept. */
export class ModelStore extends Context.Tag("turnout/ModelStore")<
  ModelStore,
  {
    readonly shipped: Effect.Effect<EmbeddedModel, ModelError>
    readonly savePersonal: (personal: Personal) => Effect.Effect<void, FileError>
    /** Tells whether there was one. */
    readonly erasePersonal: Effect.Effect<boolean, FileError>
  }
>() {}
