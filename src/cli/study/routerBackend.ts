import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { InputError } from "../../domain/base/files/InputError.js"
import { labelsOf } from "../../domain/classifier/Question.js"
import { pipelineIds, pipelineNamed } from "../../domain/router/routing/Pipeline.js"
import { defaultSettings } from "../../domain/router/routing/Settings.js"
import type { RouterSpec } from "../../domain/study/file/BackendSpec.js"
import type { Study } from "../../domain/study/file/Study.js"
import { cellText } from "../../domain/tables/cells.js"
import { Turn } from "../../domain/tables/Turn.js"
import * as RouterSettingsLayers from "../../layers/router/config/routerSettings.js"
import * as RouterLayers from "../../layers/router/router.js"
import type { Paths } from "../../services/router/Paths.js"
import { Classifier } from "../../services/router/routing/Classifier.js"
import { type Backend, inProcess, timedReply } from "../../services/study/Backend.js"

const decodeTurn = Schema.decodeUnknownOption(Turn)

/**
 * Answers the first question with the pipeline that the router picks, or with its best guess where it is unsure. The
 * router has its default settings: no remote layer, no stats of the past, and nothing stored.
 */
export const routerBackend = (
  study: Study,
  { strategy = defaultSettings.strategy }: RouterSpec,
): Effect.Effect<Backend, InputError, Paths> =>
  Effect.gen(function* () {
    const { file, gated } = study
    if (!study.state.includes("user_message")) {
      return yield* new InputError({ file, field: "state", problem: "expected user_message, which the router reads" })
    }
    // The criteria may spell a pipeline their own way, as `none` for `chat`.
    const labels = new Map(labelsOf(gated.question).map((label) => [pipelineNamed(String(label)), label]))
    if (!pipelineIds.some((id) => labels.has(id))) {
      const problem = `expected labels that the router can answer with: ${pipelineIds.join(", ")}`
      return yield* new InputError({ file, field: `questions.${gated.name}`, problem })
    }
    const classifier = yield* Classifier
    const answer: Backend["answer"] = ({ state }) => {
      const previousTurn = Option.getOrUndefined(decodeTurn(state.previous_turn))
      return classifier.classify({ prompt: cellText(state.user_message), previousTurn }).pipe(
        Effect.map(({ pipeline, confidence }) => ({
          [gated.name]: { label: labels.get(pipeline) ?? pipeline, confidence },
        })),
        timedReply,
      )
    }
    return { ...inProcess, model: strategy, answersOnly: [gated.name], answer }
  }).pipe(Effect.provide(Layer.provide(RouterLayers.layerMemory(), RouterSettingsLayers.layer({ strategy }))))
