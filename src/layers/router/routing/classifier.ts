/** The three strategies, each a layer of the Classifier. */
import * as Effect from "effect/Effect"
import { constUndefined } from "effect/Function"
import * as Layer from "effect/Layer"
import type { Decision, Request } from "../../../domain/router/routing/Decision.js"
import { pipelines } from "../../../domain/router/routing/Pipeline.js"
import { decideByRules } from "../../../domain/router/routing/rules/rules.js"
import { screen } from "../../../domain/router/routing/screen.js"
import { FaultLog, orLogged } from "../../../services/router/FaultLog.js"
import { RouteModel } from "../../../services/router/model/RouteModel.js"
import { Classifier } from "../../../services/router/routing/Classifier.js"
import { RouterSettings } from "../../../services/router/routing/RouterSettings.js"
import { makeTier, type TierServices } from "../../../services/router/routing/tier.js"

/** Puts the checks for system text and a tag in front of a strategy. */
const screened = (decide: (request: Request) => Effect.Effect<Decision>): Classifier["Type"] => ({
  classify: ({ prompt, previousTurn, isScreened }) =>
    Effect.suspend(() => {
      if (isScreened) return decide({ prompt, previousTurn })
      const { text, decision } = screen(prompt)
      return decision === undefined ? decide({ prompt: text, previousTurn }) : Effect.succeed(decision)
    }),
})

const leaveToAgent = (prompt: string): Decision => ({ ...decideByRules(prompt, 0), source: "main-agent" })

type Make<R> = Effect.Effect<Classifier["Type"], never, R>

const mainAgent = screened(({ prompt }) => Effect.succeed(leaveToAgent(prompt)))

const makeRules: Make<TierServices> = Effect.map(makeTier("rules", "pending-llm"), ({ threshold, escalate }) =>
  screened((request) =>
    Effect.flatMap(threshold, (least) => {
      const decision = decideByRules(request.prompt, least)
      return decision.source === "regex" ? Effect.succeed(decision) : escalate(decision, request)
    }),
  ),
)

const makeCascade: Make<TierServices | RouteModel> = Effect.gen(function* () {
  const { threshold, escalate } = yield* makeTier("cascade", "main-agent")
  const model = yield* RouteModel
  const orNoGuess = orLogged(yield* FaultLog, "model", constUndefined)

  return screened((request) =>
    Effect.flatten(
      Effect.zipWith(orNoGuess(model.guess(request)), threshold, (guess, least) => {
        if (guess === undefined) return escalate(leaveToAgent(request.prompt), request)
        const { pipeline, confidence } = guess
        const decision: Decision = { pipeline, confidence, source: "model", matchedRule: "model" }
        return pipelines[pipeline].light && confidence >= least ? Effect.succeed(decision) : escalate(decision, request)
      }),
    ),
  )
})

export const makeFromSettings: Make<TierServices | RouteModel> = Effect.flatMap(
  RouterSettings,
  ({ strategy }) => ({ cascade: makeCascade, rules: makeRules, "main-agent": Effect.succeed(mainAgent) })[strategy],
)

/** Always the agent's choice, with the rules' guess beside it. */
export const layerMainAgent: Layer.Layer<Classifier> = Layer.succeed(Classifier, mainAgent)

/** The keyword rules; under their threshold the remote layer, else the agent. */
export const layerRules: Layer.Layer<Classifier, never, TierServices> = Layer.effect(Classifier, makeRules)

/** The embedded model for the light pipelines that it is sure of; then the remote layer, else the agent. */
export const layerCascade: Layer.Layer<Classifier, never, TierServices | RouteModel> = Layer.effect(
  Classifier,
  makeCascade,
)

/** The strategy that the settings name. */
export const layerFromSettings: Layer.Layer<Classifier, never, TierServices | RouteModel> = Layer.effect(
  Classifier,
  makeFromSettings,
)
