import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type { HookAnswer, HookEvent } from "../../../domain/router/hosts/HookEvent.js"
import { type HostId, hostIds, hosts } from "../../../domain/router/hosts/Host.js"
import type { RawEvent } from "../../../domain/router/hosts/RawEvent.js"
import { BadEvent, decodeEvent, encodeAnswer, isFromAnotherHost, readEvent } from "../../../domain/router/hosts/wire.js"
import { foldersIn } from "../../../layers/router/folders.js"
import { checkCommandIn } from "../../../layers/router/hosts/checkCommand.js"
import { givesWay } from "../../../layers/router/hosts/givesWay.js"
import { transcriptFile, transcriptTail } from "../../../layers/router/hosts/transcriptTail.js"
import * as RouterLayers from "../../../layers/router/router.js"
import { FaultLog } from "../../../services/router/FaultLog.js"
import { PipelineController } from "../../../services/router/pipeline/PipelineController.js"
import { RouterSettings } from "../../../services/router/routing/RouterSettings.js"
import { type Input, largestEventBytes } from "../../launch/stdin.js"

export interface Invocation {
  /** The host, and then `--project` or `--plugin` where it has the hook from there and not from the user's settings. */
  readonly args: ReadonlyArray<string>
  readonly input: Input
}

const inputFaults = {
  Nothing: "the host sent no event",
  Broken: "the host's event is not whole JSON",
  TooLarge: `the host's event is over ${largestEventBytes / 2 ** 20} MB`,
}

const rawEventOf = (input: Input): Either.Either<RawEvent, BadEvent> =>
  input._tag === "Json" ? decodeEvent(input.value) : Either.left(new BadEvent({ message: inputFaults[input._tag] }))

/** Reads the event, and again every 10 ms for up to a second while the host's transcript lags behind it. */
const awaitEvent = (host: HostId, raw: RawEvent, triesLeft = 100): Effect.Effect<HookEvent | undefined> =>
  Effect.suspend(() => {
    const event = readEvent(host, raw, transcriptTail(transcriptFile(host, raw)))
    return event?.isEarly && triesLeft > 0
      ? Effect.delay(awaitEvent(host, raw, triesLeft - 1), 10)
      : Effect.succeed(event)
  })

const control = (event: HookEvent): Effect.Effect<HookAnswer, never, PipelineController | RouterSettings | FaultLog> =>
  Effect.gen(function* () {
    const controller = yield* PipelineController
    const log = yield* FaultLog
    for (const { message } of (yield* RouterSettings).problems) yield* log.record("config", message)
    return yield* controller.handle(event)
  })

export const answerEvent = ({ args: [name, origin], input }: Invocation): Effect.Effect<string, BadEvent> =>
  Effect.gen(function* () {
    const host = hostIds.find((id) => id === name)
    if (host === undefined) return yield* new BadEvent({ message: `turnout-hook takes one of ${hostIds.join(", ")}` })
    const raw = yield* rawEventOf(input)
    const paths = foldersIn(process.env)
    if (isFromAnotherHost(host, raw, process.env) || (yield* givesWay(paths, host, raw, origin))) return ""
    const event = yield* awaitEvent(host, raw)
    if (event === undefined) return ""
    const checkCommand = event._tag === "Edit" ? undefined : checkCommandIn(hosts[host], paths, origin === "--plugin")
    const router = yield* RouterLayers.makeFiles({ cwd: event.cwd })
    const answer = yield* Effect.provide(control({ ...event, checkCommand }), router)
    return encodeAnswer(host, raw.hook_event_name, answer)
  })
