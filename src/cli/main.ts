import * as Command from "@effect/cli/Command"
import * as ValidationError from "@effect/cli/ValidationError"
import * as NodeContext from "@effect/platform-node/NodeContext"
import * as NodeRuntime from "@effect/platform-node/NodeRuntime"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { version } from "../domain/version.js"
import * as Paths from "../layers/files/paths.js"
import { warn } from "./output.js"
import { turnout } from "./turnout.js"

const run = Command.run(turnout, { name: "turnout", version })

run(process.argv).pipe(
  // The parser has printed its own errors already.
  Effect.tapError((error: { readonly message: string } | ValidationError.ValidationError) =>
    ValidationError.isValidationError(error) ? Effect.void : warn(error.message),
  ),
  Effect.tapDefect(Effect.logError),
  Effect.provide(Layer.merge(NodeContext.layer, Paths.layerEnvironment)),
  NodeRuntime.runMain({ disableErrorReporting: true }),
)
