import { type ChildProcess, spawn } from "node:child_process"
import { constants } from "node:os"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { NotStarted, type Program, ProgramRunner } from "../../../services/router/check/ProgramRunner.js"
import { type ProcessGroup, startGroup } from "../../base/processGroup.js"

/** With no input, no terminal to ask and `CI` set, a test runner runs once and ends. */
const start = ({ words: [program = "", ...args], folder }: Program): ProcessGroup<ChildProcess> =>
  startGroup("SIGTERM", (options) =>
    spawn(program, args, {
      ...options,
      cwd: folder,
      env: { ...process.env, CI: "true" },
      stdio: ["ignore", "inherit", "inherit"],
    }),
  )

/** A program that a signal ended gets the code that a shell would give it. Whatever it left running is ended. */
const run = (program: Program): Effect.Effect<number, NotStarted> =>
  Effect.async((resume) => {
    const { child, endGroup } = start(program)
    child.once("exit", (code, signal) => resume(Effect.succeed(code ?? 128 + constants.signals[signal ?? "SIGKILL"])))
    child.once("error", ({ code = "" }: NodeJS.ErrnoException) =>
      resume(Effect.fail(new NotStarted({ program: child.spawnfile, code }))),
    )
    return Effect.sync(endGroup)
  })

export const layerProcesses: Layer.Layer<ProgramRunner> = Layer.succeed(ProgramRunner, {
  run: (program) => Effect.withSpan(run(program), "ProgramRunner.run"),
})
