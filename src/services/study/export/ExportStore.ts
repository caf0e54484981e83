import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { ReadError } from "../../../domain/base/files/InputError.js"
import type { StoreError } from "../../../domain/base/files/StoreError.js"
import type { Export } from "../../../domain/study/export/Export.js"

/** Keeps exported classifiers, one to a file. */
export class ExportStore extends Context.Tag("turnout/ExportStore")<
  ExportStore,
  {
    /** Replaces an earlier export, and no other file. */
    readonly write: (file: string, exported: Export) => Effect.Effect<void, ReadError>
    readonly read: (file: string) => Effect.Effect<Export, StoreError>
  }
>() {}
