import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { InputError } from "../../../domain/base/files/InputError.js"
import type { CallError } from "../../../domain/classifier/remote/CallError.js"
import type { Classification, ClassifierInput, ExportedArm } from "../../../domain/study/export/Export.js"

/** The candidate that a study measured, as `study export` wrote it. */
export class ExportedClassifier extends Context.Tag("turnout/ExportedClassifier")<
  ExportedClassifier,
  ExportedArm & {
    /** Makes the request that the study made for the same state, and applies the same carrying and invariants. */
    readonly classify: (input: ClassifierInput) => Effect.Effect<Classification, InputError | CallError>
  }
>() {}
