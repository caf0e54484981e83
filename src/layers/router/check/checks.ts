import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { type Evidence, runBehind } from "../../../domain/router/check/Evidence.js"
import { nameOfAll } from "../../../domain/router/check/Receipt.js"
import { findTestCommand, testCommands } from "../../../domain/router/check/testCommand.js"
import { Checks, type Project } from "../../../services/router/check/Checks.js"
import { TreeUnreadable, WorkingTree } from "../../../services/router/check/WorkingTree.js"

/** The user waits at the stop, and the host ends a hook that takes much longer. */
const patienceSeconds = 5

const noCommand: Evidence = { _tag: "Unavailable", reason: "no-command" }

export const over = (tree: WorkingTree["Type"]): Checks["Type"] => {
  const commandFor = ({ cwd, teamCommands }: Project): Effect.Effect<string | undefined> =>
    teamCommands.length > 0
      ? Effect.succeed(nameOfAll(teamCommands))
      : Effect.map(tree.foldersUpFrom(cwd), (folders) => findTestCommand(folders)?.name)

  const evidence: Checks["Type"]["evidence"] = ({ receipts, ...project }) =>
    Effect.gen(function* () {
      const command = yield* commandFor(project)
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

  return { commandFor, evidence }
}

export const layer: Layer.Layer<Checks, never, WorkingTree> = Layer.effect(Checks, Effect.map(WorkingTree, over))
