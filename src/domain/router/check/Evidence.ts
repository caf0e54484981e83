import { type CheckRun, type Receipt, receiptFor } from "./Receipt.js"

/** Why the working tree has no digest. */
export const treeProblems = ["no-repository", "git-missing", "git-slow", "git-failed"] as const
export type TreeProblem = (typeof treeProblems)[number]

/** What a reply's receipts show about the code as it is now. `command` is the check that ran, or that is to be run. */
export type Evidence =
  | { readonly _tag: "Passed" | "Failed"; readonly command: string; readonly partial: boolean }
  /** The reply has no receipt, or only receipts of other code. */
  | { readonly _tag: "Missing" | "Stale"; readonly command: string }
  /** No receipt could be had or verified, so the agent is not to blame. */
  | { readonly _tag: "Unavailable"; readonly reason: "no-command" | TreeProblem }

/** The run behind the last receipt that fits the tree. A receipt doesn't name its command, so each of `commands` is tried. */
export const runBehind = (
  receipts: ReadonlyArray<Receipt>,
  tree: string,
  commands: ReadonlyArray<string>,
): CheckRun | undefined =>
  receipts
    .flatMap(({ passed, code }) =>
      commands
        .flatMap((command) => [false, true].map((partial): CheckRun => ({ passed, command, partial })))
        .filter((run) => receiptFor(run, tree).code === code),
    )
    .at(-1)
