import { type ChildProcess, spawn } from "node:child_process"
import { constants } from "node:os"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { NotStarted, type Program, ProgramRunner } from "../../../services/router/check/ProgramRunner.js"

/** With no input, no terminal to ask and `CI` set, a test runner runs once and ends. */
const start = ({ words: [program = "", ...args], folder }: Program): Effect.Effect<ChildProcess> =>
  Effect.sync(() =>
    spawn(program, args, {
      cwd: folder,
      env: { ...process.env, CI: "true" },
      stdio: ["ignore", "inherit", "inherit"],
      detached: true,
    }),
  )

/** Ends whatever the program left running. A forgotten server would hold a pipe such as `| tail` open for ever. */
const endGroup = ({ pid }: ChildProcess): Effect.Effect<void> =>
  Effect.ignore(Effect.try(() => pid !== undefined && process.kill(-pid, "SIGTERM")))

/** A program that a signal ended gets the code that a shell would give it. */
const exitCodeOf = (child: ChildProcess): Effect.Effect<number, NotStarted> =>
  Effect.async((resume) => {
    child.once("exit", (code, signal) => resume(Effect.succeed(code ?? 128 + constants.signals[signal ?? "SIGKILL"])))
    child.once("error", ({ code = "" }: NodeJS.ErrnoException) =>
      resume(Effect.fail(new NotStarted({ program: child.spawnfile, code }))),
    )
  })

export const layerProcesses: Layer.Layer<ProgramRunner> = Layer.succeed(ProgramRunner, {
  run: (program) =>
    Effect.acquireUseRelease(start(program), exitCodeOf, endGroup).pipe(Effect.withSpan("ProgramRunner.run")),
})
