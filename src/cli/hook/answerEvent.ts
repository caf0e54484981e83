import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { type Answer, BadEvent, decodeEvent, encodeAnswer, type HookEvent } from "../../domain/hosts/HookEvent.js"
import { type HostId, hostIds } from "../../domain/hosts/Host.js"
import * as RouterSettingsLayers from "../../layers/config/routerSettings.js"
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

const control = (event: HookEvent): Effect.Effect<Answer, never, PipelineController | RouterSettings | FaultLog> =>
  Effect.gen(function* () {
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

export const answerEvent = ({ host, input, isPlugin }: Invocation): Effect.Effect<string, never, FaultLog | Paths> =>
  Effect.gen(function* () {
    if (host === undefined) return yield* new BadEvent({ message: `turnout-hook takes one of ${hostIds.join(", ")}` })
    if (input._tag !== "Json") return yield* new BadEvent({ message: inputFaults[input._tag] })
    const event = yield* decodeEvent(host, input.value)
    if (event === undefined) return ""
    // With both the plugin and `turnout install`, the host runs us twice. The plugin gives way.
    if (isPlugin && (yield* isInstalledInClaude(yield* Paths, process.env.CLAUDE_PROJECT_DIR ?? event.cwd))) return ""

    const router = Layer.provideMerge(RouterLayers.layerFiles, RouterSettingsLayers.layerFiles({ cwd: event.cwd }))
    return encodeAnswer(event, yield* Effect.provide(control(event), router))
  }).pipe(
    Effect.catchAll(({ message }) => Effect.flatMap(FaultLog, (log) => Effect.as(log.record("event", message), ""))),
  )
