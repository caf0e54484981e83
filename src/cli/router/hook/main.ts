/** The hook's bundle: from what stood on stdin to what goes to stdout. Neither function ever rejects. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Runtime from "effect/Runtime"
import * as RuntimeFlags from "effect/RuntimeFlags"
import type { Fault } from "../../../domain/router/doctor/Fault.js"
import type { BadEvent } from "../../../domain/router/hosts/wire.js"
import * as FaultLogLayers from "../../../layers/router/faultLog.js"
import * as PathsLayers from "../../../layers/router/paths.js"
import * as RouterLayers from "../../../layers/router/router.js"
import { FaultLog } from "../../../services/router/FaultLog.js"
import type { Input } from "../../launch/stdin.js"
import { statusLineOf } from "../status/line.js"
import { answerEvent, type Invocation } from "./answerEvent.js"

/** Nothing reads the fibers' metrics in a process that lives for one event. */
const runtime = Runtime.disableRuntimeFlag(Runtime.defaultRuntime, RuntimeFlags.RuntimeMetrics)

/** A bug's own message could quote the prompt, so only its kind and place are logged. */
const describeBug = (bug: unknown): string =>
  bug instanceof Error
    ? `${bug.name} ${bug.stack?.replace(bug.message, "").split("\n")[1]?.trim() ?? ""}`
    : "an unknown fault"

const logFault = (area: Fault["area"], message: string): Effect.Effect<string> =>
  Effect.flatMap(FaultLog, (log) => log.record(area, message)).pipe(
    Effect.provide(Layer.provide(FaultLogLayers.layerFile, PathsLayers.layerEnvironment)),
    Effect.as(""),
  )

/** The one outermost handler: on any fault the agent goes on as if we weren't there. */
const run = (program: Effect.Effect<string, BadEvent>): Promise<string> =>
  program.pipe(
    Effect.catchAll(({ message }) => logFault("event", message)),
    Effect.catchAllDefect((bug) => logFault("bug", describeBug(bug))),
    Runtime.runPromise(runtime),
  )

export const respond = (invocation: Invocation): Promise<string> => run(answerEvent(invocation))

export const statusLineFor = (input: Input): Promise<string> =>
  statusLineOf(input._tag === "Json" ? Object(input.value).session_id : undefined).pipe(
    Effect.map((line) => line && `${line}\n`),
    Effect.provide(RouterLayers.layerFiles()),
    run,
  )
