import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import {
  type Answer,
  BadEvent,
  decodeEvent,
  encodeAnswer,
  type HookEvent,
  noAnswer,
} from "../../domain/hosts/HookEvent.js"
import { type HostId, hostIds } from "../../domain/hosts/Host.js"
import { isInstalledInClaude } from "../../layers/install/locations.js"
import * as RouterLayers from "../../layers/router.js"
import { FaultLog } from "../../services/FaultLog.js"
import { Paths } from "../../services/Paths.js"
import { PipelineController } from "../../services/pipeline/PipelineController.js"
import { RouterSettings } from "../../services/routing/RouterSettings.js"
import { type Input, largestEventBytes } from "../launch/stdin.js"

export interface Invocation {
  readonly host: HostId | undefined
  readonly input: Input
  /** Whether Claude Code runs us as its plugin, and not from its settings. */
  readonly isPlugin: boolean
}

const inputFaults = {
  Nothing: "the host sent no event",
  Broken: "the host's event is not whole JSON",
  TooLarge: `the host's event is over ${largestEventBytes / 2 ** 20} MB`,
}

const eventOf = ({ host, input }: Invocation): Either.Either<HookEvent | undefined, BadEvent> => {
  if (host === undefined)
    return Either.left(new BadEvent({ message: `turnout-hook takes one of ${hostIds.join(", ")}` }))
  return input._tag === "Json"
    ? decodeEvent(host, input.value)
    : Either.left(new BadEvent({ message: inputFaults[input._tag] }))
}

const control = (
  event: HookEvent,
  isPlugin: boolean,
): Effect.Effect<Answer, never, PipelineController | RouterSettings | FaultLog | Paths> =>
  Effect.gen(function* () {
    // With both the plugin and `turnout install`, the host runs us twice. The plugin gives way.
    if (isPlugin && (yield* isInstalledInClaude(yield* Paths, process.env.CLAUDE_PROJECT_DIR ?? event.cwd)))
      return noAnswer
    const controller = yield* PipelineController
    const log = yield* FaultLog
    for (const { message } of (yield* RouterSettings).problems) yield* log.record("config", message)
    switch (event._tag) {
      case "Prompt":
        return yield* controller.classify(event)
      case "Stop":
        return yield* controller.stop(event)
      case "Context":
        return yield* controller.recap(event)
    }
  })

export const answerEvent = (invocation: Invocation): Effect.Effect<string, BadEvent> =>
  Effect.gen(function* () {
    const event = yield* eventOf(invocation)
    if (event === undefined) return ""
    const router = RouterLayers.layerFiles({ cwd: event.cwd })
    return encodeAnswer(event, yield* Effect.provide(control(event, invocation.isPlugin), router))
  })
