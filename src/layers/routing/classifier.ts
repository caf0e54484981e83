/** The three strategies, each a layer of the Classifier. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { defaultThreshold } from "../../domain/model/router/Guess.js"
import type { Decision, Source, Strategy } from "../../domain/routing/Decision.js"
import { pipelines } from "../../domain/routing/Pipeline.js"
import { decideByRules } from "../../domain/routing/rules/rules.js"
import { screen } from "../../domain/routing/screen.js"
import type { Request } from "../../domain/routing/Turn.js"
import { cascadeThreshold, rulesThreshold } from "../../domain/routing/threshold.js"
import type { Book } from "../../domain/stats/Stats.js"
import { FaultLog, orLogged } from "../../services/FaultLog.js"
import { RouteModel } from "../../services/model/RouteModel.js"
import { Classifier } from "../../services/routing/Classifier.js"
import { RemoteClassifier } from "../../services/routing/RemoteClassifier.js"
import { RouterSettings } from "../../services/routing/RouterSettings.js"
import { StatsStore } from "../../services/stats/StatsStore.js"

/** Under this the remote layer is unsure too, and the agent is asked. */
const leastRemoteConfidence = 0.5

/** Puts the checks for system text and a tag in front of a strategy. */
const screened = (decide: (request: Request) => Effect.Effect<Decision>): Classifier["Type"] => ({
  classify: ({ prompt, previousTurn }) =>
    Effect.suspend(() => {
      const { text, decision } = screen(prompt)
      return decision === undefined ? decide({ prompt: text, previousTurn }) : Effect.succeed(decision)
    }),
})

const leaveToAgent = (prompt: string): Decision => ({ ...decideByRules(prompt, 0), source: "main-agent" })

/** The threshold in force for a strategy that has one. Where the user fixed it, the stats are not read. */
export const thresholdOf = (
  strategy: Exclude<Strategy, "main-agent">,
): Effect.Effect<number, never, RouterSettings | StatsStore | FaultLog> =>
  Effect.gen(function* () {
    const fixed = (yield* RouterSettings).thresholds[strategy]
    if (fixed !== undefined) return fixed
    const book: Book = strategy === "rules" ? "rules" : "own"
    const stats = yield* (yield* StatsStore).read(book).pipe(orLogged(yield* FaultLog, "stats", () => undefined))
    const window = stats?.recentWindow ?? []
    return strategy === "rules" ? rulesThreshold(window) : cascadeThreshold(defaultThreshold, window)
  })

/** What every strategy with a threshold needs: the threshold, and a way to hand on what falls short of it. */
const makeTier = (strategy: Exclude<Strategy, "main-agent">, sourceWithoutRemote: Source) =>
  Effect.gen(function* () {
    const context = yield* Effect.context<RouterSettings | StatsStore | FaultLog>()
    const { remote } = yield* RouterSettings
    const classifier = yield* RemoteClassifier
    const log = yield* FaultLog

    const escalate = (guess: Decision, request: Request): Effect.Effect<Decision> =>
      remote === undefined
        ? Effect.succeed({ ...guess, source: sourceWithoutRemote })
        : classifier.pick(remote, request).pipe(
            orLogged(log, "remote", () => undefined),
            Effect.map((pick) =>
              pick === undefined || (pick.confidence ?? 1) < leastRemoteConfidence
                ? { ...guess, source: "main-agent" }
                : {
                    ...guess,
                    pipeline: pick.pipeline,
                    confidence: pick.confidence ?? leastRemoteConfidence,
                    source: "llm",
                  },
            ),
          )

    return { threshold: Effect.provide(thresholdOf(strategy), context), escalate }
  })

type TierServices = RouterSettings | StatsStore | FaultLog | RemoteClassifier

/** Always the agent's choice, with the rules' guess beside it. */
export const layerMainAgent: Layer.Layer<Classifier> = Layer.succeed(
  Classifier,
  screened(({ prompt }) => Effect.succeed(leaveToAgent(prompt))),
)

/** The keyword rules; under their threshold the remote layer, else the agent. */
export const layerRules: Layer.Layer<Classifier, never, TierServices> = Layer.effect(
  Classifier,
  Effect.map(makeTier("rules", "pending-llm"), ({ threshold, escalate }) =>
    screened((request) =>
      Effect.flatMap(threshold, (least) => {
        const decision = decideByRules(request.prompt, least)
        return decision.source === "regex" ? Effect.succeed(decision) : escalate(decision, request)
      }),
    ),
  ),
)

/** The embedded model for the light pipelines that it is sure of; then the remote layer, else the agent. */
export const layerCascade: Layer.Layer<Classifier, never, TierServices | RouteModel> = Layer.effect(
  Classifier,
  Effect.gen(function* () {
    const { threshold, escalate } = yield* makeTier("cascade", "main-agent")
    const model = yield* RouteModel
    const log = yield* FaultLog

    return screened((request) =>
      Effect.gen(function* () {
        const guess = yield* model.guess(request).pipe(orLogged(log, "model", () => undefined))
        if (guess === undefined) return yield* escalate(leaveToAgent(request.prompt), request)
        const { pipeline, confidence } = guess
        const decision: Decision = { pipeline, confidence, source: "model", matchedRule: "model" }
        const isSure = pipelines[pipeline].light && confidence >= (yield* threshold)
        return isSure ? decision : yield* escalate(decision, request)
      }),
    )
  }),
)

const strategyLayers: Readonly<Record<Strategy, Layer.Layer<Classifier, never, TierServices | RouteModel>>> = {
  cascade: layerCascade,
  rules: layerRules,
  "main-agent": layerMainAgent,
}

/** The strategy that the settings name. */
export const layerFromSettings: Layer.Layer<Classifier, never, TierServices | RouteModel> = Layer.unwrapEffect(
  Effect.map(RouterSettings, ({ strategy }) => strategyLayers[strategy]),
)
