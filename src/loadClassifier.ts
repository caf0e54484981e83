/** An exported classifier behind promises, for programs that don't use Effect. */
import { fileURLToPath } from "node:url"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as ManagedRuntime from "effect/ManagedRuntime"
import type { Classification, ClassifierInput, ExportedArm } from "./domain/study/export/Export.js"
import * as ExportedClassifierLayers from "./layers/study/exportedClassifier.js"
import { ExportedClassifier } from "./services/study/export/ExportedClassifier.js"

export interface LoadedClassifier extends Pick<ExportedArm, "study" | "variant" | "state" | "questions"> {
  /** Rejects with an `InputError` for a state that it can't read, and with a `CallError` where a call fails. */
  readonly classify: (state: ClassifierInput) => Promise<Classification>
  /** Closes its connections. A program that just ends needn't call it. */
  readonly close: () => Promise<void>
}

/** Throws the error itself, where `runPromise` would wrap it and hide its fields. */
const orThrow = <A, E>(exit: Exit.Exit<A, E>): A => {
  if (Exit.isSuccess(exit)) return exit.value
  throw Cause.squash(exit.cause)
}

export const loadClassifier = async (file: string | URL): Promise<LoadedClassifier> => {
  const runtime = ManagedRuntime.make(
    ExportedClassifierLayers.layerFile(file instanceof URL ? fileURLToPath(file) : file),
  )
  const { classify, study, variant, state, questions } = orThrow(await runtime.runPromiseExit(ExportedClassifier))
  return {
    study,
    variant,
    state,
    questions,
    classify: (input) => Effect.runPromiseExit(classify(input)).then(orThrow),
    close: () => runtime.dispose(),
  }
}
