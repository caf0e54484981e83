import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { type HookAnswer, type HookEvent, noAnswer } from "../../../domain/router/hosts/HookEvent.js"
import { type HostId, hostIds, hosts } from "../../../domain/router/hosts/Host.js"
import { BadEvent, decodeEvent, encodeAnswer } from "../../../domain/router/hosts/wire.js"
import { isHookedIn } from "../../../layers/router/hosts/locations.js"
import { isInPlanMode } from "../../../layers/router/hosts/transcriptTail.js"
import * as RouterLayers from "../../../layers/router/router.js"
import { FaultLog } from "../../../services/router/FaultLog.js"
import { Paths } from "../../../services/router/Paths.js"
import { PipelineController } from "../../../services/router/pipeline/PipelineController.js"
import { RouterSettings } from "../../../services/router/routing/RouterSettings.js"
import { type Input, largestEventBytes } from "../../launch/stdin.js"

export interface Invocation {
  readonly host: HostId | undefined
  readonly input: Input
  /** `--project` or `--plugin`, where the host has the hook from there and not from the user's settings. */
  readonly origin: string | undefined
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

/** A host runs every copy of the hook that it is given. The user's own goes before a project's, and that before the plugin. */
const givesWay = ({ host, cwd }: HookEvent, origin: string | undefined): Effect.Effect<boolean, never, Paths> =>
  Effect.flatMap(Paths, (paths) => {
    if (origin === "--plugin") return isHookedIn(paths, host, [undefined, process.env.CLAUDE_PROJECT_DIR ?? cwd])
    return origin === "--project" ? isHookedIn(paths, host, [undefined]) : Effect.succeed(false)
  })

const planModeAt = ({ host, planMode = false, transcript }: HookEvent): Effect.Effect<boolean> =>
  !planMode && transcript && hosts[host].planModeIn === "transcript"
    ? isInPlanMode(transcript)
    : Effect.succeed(planMode)

const control = (
  event: HookEvent,
  origin: string | undefined,
): Effect.Effect<HookAnswer, never, PipelineController | RouterSettings | FaultLog | Paths> =>
  Effect.gen(function* () {
    if (yield* givesWay(event, origin)) return noAnswer
    const controller = yield* PipelineController
    const log = yield* FaultLog
    for (const { message } of (yield* RouterSettings).problems) yield* log.record("config", message)
    switch (event._tag) {
      case "Prompt":
        return yield* controller.classify({ ...event, planMode: yield* planModeAt(event) })
      case "Stop":
        return yield* controller.stop({ ...event, planMode: yield* planModeAt(event) })
      case "Context":
        return yield* controller.recap(event)
      case "Edit":
        return yield* controller.edit(event)
      case "Subagent":
        return yield* controller.subagent(event)
      case "End":
        return yield* controller.end(event)
    }
  })

export const answerEvent = (invocation: Invocation): Effect.Effect<string, BadEvent> =>
  Effect.gen(function* () {
    const event = yield* eventOf(invocation)
    if (event === undefined) return ""
    const router = RouterLayers.layerFiles({ cwd: event.cwd })
    return encodeAnswer(event, yield* Effect.provide(control(event, invocation.origin), router))
  })
