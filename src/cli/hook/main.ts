/** The hook's bundle: from what stood on stdin to what goes to stdout. Neither function ever rejects. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as FaultLogLayers from "../../layers/faults/faultLog.js"
import * as PathsLayers from "../../layers/files/paths.js"
import { FaultLog } from "../../services/FaultLog.js"
import type { Paths } from "../../services/Paths.js"
import type { Input } from "../launch/stdin.js"
import { statusLineOf } from "../status/line.js"
import { answerEvent, type Invocation } from "./answerEvent.js"

const layerBase = Layer.provideMerge(FaultLogLayers.layerFile, PathsLayers.layerEnvironment)

/** A bug's own message could quote the prompt, so only its kind and place are logged. */
const describeBug = (cause: Cause.Cause<never>): string => {
  const bug = Cause.squash(cause)
  if (!(bug instanceof Error)) return "an unknown fault"
  return `${bug.name} ${bug.stack?.replace(bug.message, "").split("\n")[1]?.trim() ?? ""}`
}

/** The one outermost handler: on any fault the agent goes on as if we weren't there. */
const run = (program: Effect.Effect<string, never, FaultLog | Paths>): Promise<string> =>
  program.pipe(
    Effect.catchAllCause((cause) =>
      Effect.flatMap(FaultLog, (log) => Effect.as(log.record("bug", describeBug(cause)), "")),
    ),
    Effect.provide(layerBase),
    Effect.runPromise,
  )

export const respond = (invocation: Invocation): Promise<string> => run(answerEvent(invocation))

export const statusLineFor = (input: Input): Promise<string> =>
  run(
    Effect.map(
      statusLineOf(input._tag === "Json" ? Object(input.value).session_id : undefined),
      (line) => line && `${line}\n`,
    ),
  )
