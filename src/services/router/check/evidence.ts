/** What the hook can learn of a project's checks. It never runs them. */
import * as Effect from "effect/Effect"
import { type Evidence, runBehind } from "../../../domain/router/check/Evidence.js"
import { nameOfAll, type Receipt } from "../../../domain/router/check/Receipt.js"
import { findTestCommand, type TestCommand, testCommands } from "../../../domain/router/check/testCommand.js"
import { TreeUnreadable, type WorkingTree } from "./WorkingTree.js"

export interface Project {
  readonly cwd: string
  /** The team's `check`. Where it is empty, the project's usual test command counts. */
  readonly teamCommands: ReadonlyArray<string>
}

/** The user waits at the stop, and the host ends a hook that takes much longer. */
const patienceSeconds = 5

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

/** What the receipts show about the code as it is now. */
export const evidenceOf = (
  tree: WorkingTree["Type"],
  project: Project,
  receipts: ReadonlyArray<Receipt>,
): Effect.Effect<Evidence> =>
  Effect.gen(function* () {
    const command = yield* commandFor(tree, project)
    if (command === undefined && receipts.length === 0) return noCommand
    const digest = yield* tree.digest(project.cwd)
    // With no word from the team, the agent may have run the check in another package, which has its own command.
    const accepted = project.teamCommands.length > 0 ? [nameOfAll(project.teamCommands)] : testCommands
    const run = runBehind(receipts, digest, accepted)
    if (run !== undefined) {
      return { _tag: run.passed ? "Passed" : "Failed", command: run.command, partial: run.partial } as const
    }
    return command === undefined ? noCommand : ({ _tag: receipts.length > 0 ? "Stale" : "Missing", command } as const)
  }).pipe(
    Effect.timeoutFail({
      duration: patienceSeconds * 1000,
      onTimeout: () => new TreeUnreadable({ reason: "git-slow", message: `no answer in ${patienceSeconds} s` }),
    }),
    Effect.catchAll(({ reason }) => Effect.succeed<Evidence>({ _tag: "Unavailable", reason })),
  )
