/** What the hook can learn of a project's checks. It never runs them. */
import * as Effect from "effect/Effect"
import { constUndefined } from "effect/Function"
import { type Evidence, runBehind } from "../../../domain/router/check/Evidence.js"
import { type CheckRun, nameOfAll, type Receipt } from "../../../domain/router/check/Receipt.js"
import { findTestCommand, type TestCommand, testCommands } from "../../../domain/router/check/testCommand.js"
import { TreeUnreadable, type WorkingTree } from "./WorkingTree.js"

export interface Project {
  readonly cwd: string
  /** The team's `check`. Where it is empty, the project's usual test command counts. */
  readonly teamCommands: ReadonlyArray<string>
}

/** The user waits at the stop, and the host ends a hook that takes much longer. */
const patienceSeconds = 5

const withPatience = <A>(reading: Effect.Effect<A, TreeUnreadable>): Effect.Effect<A, TreeUnreadable> =>
  Effect.timeoutFail(reading, {
    duration: patienceSeconds * 1000,
    onTimeout: () => new TreeUnreadable({ reason: "git-slow", message: `no answer in ${patienceSeconds} s` }),
  })

const noCommand: Evidence = { _tag: "Unavailable", reason: "no-command" }

/** The test commands of the packages below a folder, for a repository that has none at its root. */
export const commandsBelow = (tree: WorkingTree["Type"], cwd: string): Effect.Effect<ReadonlyArray<TestCommand>> =>
  Effect.map(tree.packagesBelow(cwd), (packages) =>
    packages.flatMap((folders) => {
      const found = findTestCommand(folders)
      return found !== undefined && found.folder === folders[0]?.path ? [found] : []
    }),
  )

/**
 * What `turnout check` would run, here or in the packages below, or undefined where it finds nothing. It reads files,
 * and starts no process.
 */
export const commandFor = (tree: WorkingTree["Type"], project: Project): Effect.Effect<string | undefined> =>
  Effect.gen(function* () {
    if (project.teamCommands.length > 0) return nameOfAll(project.teamCommands)
    const here = findTestCommand(yield* tree.foldersUpFrom(project.cwd))
    const found = here === undefined ? yield* commandsBelow(tree, project.cwd) : [here]
    return found.length === 0 ? undefined : [...new Set(found.map(({ name }) => name))].join(" / ")
  })

/** The run behind the receipts in another worktree: an agent may work in one while its host stays where it started. */
const runElsewhere = (
  tree: WorkingTree["Type"],
  cwd: string,
  runAt: (digest: string) => CheckRun | undefined,
): Effect.Effect<CheckRun | undefined> =>
  Effect.gen(function* () {
    for (const root of yield* tree.otherWorktrees(cwd)) {
      const run = yield* Effect.orElseSucceed(Effect.map(tree.digest(root), runAt), constUndefined)
      if (run !== undefined) return run
    }
    return undefined
  }).pipe(withPatience, Effect.orElseSucceed(constUndefined))

/** What the receipts show about the code as it is now. */
export const evidenceOf = (
  tree: WorkingTree["Type"],
  project: Project,
  receipts: ReadonlyArray<Receipt>,
): Effect.Effect<Evidence> =>
  Effect.gen(function* () {
    const { cwd, teamCommands } = project
    const command = yield* commandFor(tree, project)
    if (command === undefined && receipts.length === 0) return noCommand
    // With no word from the team, the agent may have run the check in another package, which has its own command.
    const accepted = teamCommands.length > 0 ? [nameOfAll(teamCommands)] : testCommands
    const runAt = (digest: string): CheckRun | undefined => runBehind(receipts, digest, accepted)
    const here = runAt(yield* withPatience(tree.digest(cwd)))
    const run = here === undefined && receipts.length > 0 ? yield* runElsewhere(tree, cwd, runAt) : here
    if (run !== undefined) {
      return { _tag: run.passed ? "Passed" : "Failed", command: run.command, partial: run.partial } as const
    }
    return command === undefined ? noCommand : ({ _tag: receipts.length > 0 ? "Stale" : "Missing", command } as const)
  }).pipe(Effect.catchAll(({ reason }) => Effect.succeed<Evidence>({ _tag: "Unavailable", reason })))
