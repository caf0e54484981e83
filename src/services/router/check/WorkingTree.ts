import * as Context from "effect/Context"
import * as Data from "effect/Data"
import type * as Effect from "effect/Effect"
import type { TreeProblem } from "../../../domain/router/check/Evidence.js"
import type { Folder } from "../../../domain/router/check/testCommand.js"

/** `message` says what went wrong, in git's own words where it had any. */
export class TreeUnreadable extends Data.TaggedError("TreeUnreadable")<{
  readonly reason: TreeProblem
  readonly message: string
}> {}

/** The files of the repository that a folder lies in. Reading them writes nothing. */
export class WorkingTree extends Context.Tag("turnout/WorkingTree")<
  WorkingTree,
  {
    /** The folder and those above it, as far as the repository's root. */
    readonly foldersUpFrom: (cwd: string) => Effect.Effect<ReadonlyArray<Folder>>
    /** The folders below it that may be packages of the same repository, each with the folders above it. */
    readonly packagesBelow: (cwd: string) => Effect.Effect<ReadonlyArray<ReadonlyArray<Folder>>>
    /**
     * A digest of the content of every file that git doesn't ignore, documents aside. It is the same from any folder
     * of the worktree, and staging or committing leaves it as it is. No two worktrees have the same.
     */
    readonly digest: (cwd: string) => Effect.Effect<string, TreeUnreadable>
    /** The roots of the repository's other worktrees. */
    readonly otherWorktrees: (cwd: string) => Effect.Effect<ReadonlyArray<string>, TreeUnreadable>
  }
>() {}
