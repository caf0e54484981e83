import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { StoreError } from "../../../domain/base/files/StoreError.js"
import { stagesOf } from "../../../domain/router/pipeline/Process.js"
import type { Request, Strategy } from "../../../domain/router/routing/Decision.js"
import { type Explanation, explanationText } from "../../../domain/router/routing/explanation.js"
import { screen } from "../../../domain/router/routing/screen.js"
import { RouteModel } from "../../../services/router/model/RouteModel.js"
import type { Paths } from "../../../services/router/Paths.js"
import { Classifier } from "../../../services/router/routing/Classifier.js"
import { RouterSettings } from "../../../services/router/routing/RouterSettings.js"
import { thresholdOf } from "../../../services/router/routing/tier.js"
import { say, warn } from "../../output.js"
import { layerTrial, warnOfFaults } from "./layer.js"

interface Options {
  readonly json: boolean
  readonly strategy: Strategy | undefined
  readonly after: string | undefined
}

const shownRunnersUp = 3

const modelsView = (request: Request): Effect.Effect<Pick<Explanation, "runnersUp" | "words">, never, RouteModel> =>
  Effect.gen(function* () {
    const model = yield* RouteModel
    const { damage } = yield* model.status
    if (Option.isSome(damage)) yield* warn(`${damage.value.message}. The shipped model is used`)
    const { ranking } = yield* model.guess(request)
    return {
      runnersUp: ranking.slice(1, 1 + shownRunnersUp),
      words: yield* model.explain(request),
    }
  }).pipe(Effect.orElseSucceed(() => ({})))

export const routeOne = (prompt: string, { json, strategy, after }: Options): Effect.Effect<void, StoreError, Paths> =>
  Effect.gen(function* () {
    const settings = yield* RouterSettings
    const previousTurn = after === undefined ? undefined : { user_message: "", assistant_message: after }
    const decision = yield* (yield* Classifier).classify({ prompt, previousTurn })
    const screened = screen(prompt)
    const { text, decision: settled } = screened

    const explanation: Explanation = {
      ...decision,
      strategy: settings.strategy,
      stages: stagesOf(settings.processes, decision.pipeline),
      threshold: settled || settings.strategy === "main-agent" ? undefined : yield* thresholdOf(settings.strategy),
      ...(decision.matchedRule === "model" && (yield* modelsView({ prompt: text, previousTurn }))),
    }
    yield* say(json ? JSON.stringify(explanation) : explanationText(explanation, screened))
    yield* warnOfFaults
  }).pipe(Effect.provide(layerTrial(strategy)))
