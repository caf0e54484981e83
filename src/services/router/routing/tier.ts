/** What the strategies with a threshold share: that threshold, and a way to hand on what falls short of it. */
import * as Effect from "effect/Effect"
import type { Stats } from "../../../domain/router/counters/Stats.js"
import { defaultThreshold } from "../../../domain/router/model/Guess.js"
import type { Decision, Request, Source, Strategy } from "../../../domain/router/routing/Decision.js"
import { cascadeThreshold, rulesThreshold } from "../../../domain/router/routing/threshold.js"
import { FaultLog, orLogged } from "../FaultLog.js"
import { StatsStore } from "../StatsStore.js"
import { RemoteClassifier, type RemotePick } from "./RemoteClassifier.js"
import { RouterSettings } from "./RouterSettings.js"

type Adaptive = Exclude<Strategy, "main-agent">
type ThresholdServices = RouterSettings | StatsStore | FaultLog
export type TierServices = ThresholdServices | RemoteClassifier

export interface Tier {
  /** As it stands at each use. */
  readonly threshold: Effect.Effect<number>
  readonly escalate: (guess: Decision, request: Request) => Effect.Effect<Decision>
}

/** Where the user fixed the threshold, the stats are not read. */
const makeThreshold = (strategy: Adaptive): Effect.Effect<Tier["threshold"], never, ThresholdServices> =>
  Effect.gen(function* () {
    const fixed = (yield* RouterSettings).thresholds[strategy]
    if (fixed !== undefined) return Effect.succeed(fixed)
    return (yield* StatsStore).read(strategy === "rules" ? "rules" : "own").pipe(
      orLogged(yield* FaultLog, "stats", (): Stats => ({})),
      Effect.map(({ recentWindow = [] }) =>
        strategy === "rules" ? rulesThreshold(recentWindow) : cascadeThreshold(defaultThreshold, recentWindow),
      ),
    )
  })

export const thresholdOf = (strategy: Adaptive): Effect.Effect<number, never, ThresholdServices> =>
  Effect.flatten(makeThreshold(strategy))

/** Under this the remote layer is unsure too, and the agent is asked. */
const leastRemoteConfidence = 0.5

const withPick = (guess: Decision, { pipeline, confidence = leastRemoteConfidence }: RemotePick): Decision =>
  confidence < leastRemoteConfidence
    ? { ...guess, source: "main-agent", remoteWasUnsure: true }
    : { ...guess, pipeline, confidence, source: "llm" }

export const makeTier = (strategy: Adaptive, sourceWithoutRemote: Source): Effect.Effect<Tier, never, TierServices> =>
  Effect.gen(function* () {
    const { remote } = yield* RouterSettings
    const classifier = yield* RemoteClassifier
    const log = yield* FaultLog
    return {
      threshold: yield* makeThreshold(strategy),
      escalate: (guess, request) =>
        remote === undefined
          ? Effect.succeed({ ...guess, source: sourceWithoutRemote })
          : classifier.pick(remote, request).pipe(
              Effect.tapError(({ message }) => log.record("remote", message)),
              Effect.match({
                onSuccess: (pick) => withPick(guess, pick),
                onFailure: ({ message }): Decision => ({ ...guess, source: "main-agent", remoteFailure: message }),
              }),
            ),
    }
  })
