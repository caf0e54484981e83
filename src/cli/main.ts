import * as Command from "@effect/cli/Command"
import * as ValidationError from "@effect/cli/ValidationError"
import * as NodeContext from "@effect/platform-node/NodeContext"
import * as NodeRuntime from "@effect/platform-node/NodeRuntime"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import { version } from "../domain/base/version.js"
import * as PathsLayers from "../layers/router/paths.js"
import { say, warn } from "./output.js"
import { preflight } from "./preflight.js"
import { turnout } from "./turnout.js"

const exitCodeOf = (exit: Exit.Exit<unknown, unknown>): number => {
  if (Exit.isSuccess(exit)) return 0
  return Cause.isInterruptedOnly(exit.cause) ? 130 : 1
}

// A reader that has seen enough, such as `head`, is no error.
process.stdout.on("error", ({ code }: NodeJS.ErrnoException) => process.exit(code === "EPIPE" ? 0 : 1))

const [node = "", script = "", ...args] = process.argv
const run = Command.run(turnout, { name: "turnout", version })

preflight(turnout.page, args).pipe(
  Effect.flatMap((next) => ("text" in next ? say(next.text) : run([node, script, ...next.args]))),
  // The parser has printed its own errors already.
  Effect.tapError((error) => (ValidationError.isValidationError(error) ? Effect.void : warn(error.message))),
  Effect.tapDefect((cause) => warn(`a fault in turnout; please report it.\n${Cause.pretty(cause)}`)),
  Effect.provide(Layer.merge(NodeContext.layer, PathsLayers.layerEnvironment)),
  NodeRuntime.runMain({ disableErrorReporting: true, teardown: (exit, onExit) => onExit(exitCodeOf(exit)) }),
)
