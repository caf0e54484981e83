/** The hook's bundle: from what stood on stdin to what goes to stdout. Neither function ever rejects. */
import * as Effect from "effect/Effect"
import * as Runtime from "effect/Runtime"
import * as RuntimeFlags from "effect/RuntimeFlags"
import type { Fault } from "../../../domain/router/doctor/Fault.js"
import type { BadEvent } from "../../../domain/router/hosts/wire.js"
import * as FaultLogLayers from "../../../layers/router/faultLog.js"
import { foldersIn } from "../../../layers/router/folders.js"
import * as RouterLayers from "../../../layers/router/router.js"
import { Paths } from "../../../services/router/Paths.js"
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
  FaultLogLayers.makeFile.pipe(
    Effect.provideService(Paths, foldersIn(process.env)),
    Effect.flatMap((log) => log.record(area, message)),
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
  RouterLayers.makeFiles().pipe(
    Effect.flatMap((router) =>
      Effect.provide(statusLineOf(input._tag === "Json" ? Object(input.value).session_id : undefined), router),
    ),
    Effect.map((line) => line && `${line}\n`),
    run,
  )
