import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { TreeUnreadable } from "./WorkingTree.js"

/** The work that is not committed yet. Only `turnout check` asks, so the hook is built without it. */
export class UncommittedFiles extends Context.Tag("turnout/UncommittedFiles")<
  UncommittedFiles,
  {
    /** The changed, staged, deleted and untracked files, as paths from the repository's root. */
    readonly list: (root: string) => Effect.Effect<ReadonlyArray<string>, TreeUnreadable>
  }
>() {}
