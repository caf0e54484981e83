import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { ReadError } from "../../domain/base/files/InputError.js"
import type { Study } from "../../domain/study/file/Study.js"

/** The small files that a user writes for a study. Its rows come through `TableReader`. */
export class StudyFiles extends Context.Tag("turnout/StudyFiles")<
  StudyFiles,
  {
    /** Reads and checks a study file, and opens none of the files that it names. `encoding` overrules the study's. */
    readonly load: (file: string, encoding?: string) => Effect.Effect<Study, ReadError>
    /** Writes texts by path, all or none. It replaces nothing: a file there that says something else is the user's. */
    readonly create: (texts: ReadonlyMap<string, string>) => Effect.Effect<void, ReadError>
    /** The text of a prompt or a query. */
    readonly text: (file: string) => Effect.Effect<string, ReadError>
  }
>() {}
