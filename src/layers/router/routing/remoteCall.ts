/** The remote layer's one question. With the HTTP stack behind it, it is a bundle of its own beside the hook's. */

import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { ends, tail } from "../../../domain/base/text/clip.js"
import type { Questions } from "../../../domain/classifier/Question.js"
import type { Request } from "../../../domain/router/routing/Decision.js"
import { pipelineIds, pipelineNamed, pipelines } from "../../../domain/router/routing/Pipeline.js"
import type { Remote } from "../../../domain/router/routing/Settings.js"
import { Answerer } from "../../../services/classifier/Answerer.js"
import { RemoteFailed, type RemotePick } from "../../../services/router/routing/RemoteClassifier.js"
import { layerRemote, type RemoteOptions } from "../../classifier/answerer.js"
import { layerHttp } from "../../classifier/httpClient.js"

const questions: Questions = {
  route: {
    type: "choice",
    instructions:
      "`user_message` was typed to a coding agent. Which is the lightest pipeline that a careful engineer would accept for the work that it asks for? A polite question that asks for a change is a request. Where it only carries on `previous_turn`, pick the pipeline of the work on offer there.",
    criteria: Object.fromEntries(pipelineIds.map((id) => [id, pipelines[id].when.en])),
  },
}

/** In characters. More would cost time and money, and send more of the user's text away, for no better route. */
const longestPrompt = 4000
const longestPrevious = 2000

const stateOf = ({ prompt, previousTurn }: Request): Readonly<Record<string, unknown>> => ({
  user_message: ends(prompt, longestPrompt),
  previous_turn: previousTurn
    ? {
        assistant_message: tail(previousTurn.assistant_message, longestPrevious),
        user_message: ends(previousTurn.user_message, longestPrevious),
      }
    : null,
})

/** A quick model of each maker. OpenAI's thinks unless told not to, which takes longer than the user waits. */
const defaults = {
  anthropic: { model: "claude-haiku-4-5", request: {} },
  openai: { model: "gpt-6-luna", request: { reasoning_effort: "none" } },
}

const optionsOf = ({ backend, ...rest }: Remote): RemoteOptions => {
  const options = { ...rest, retries: 1 }
  if (backend === "jev") return { backend, ...options }
  const { model, request } = rest.model === undefined ? defaults[backend] : { model: rest.model, request: {} }
  return { backend, ...options, model, request: { ...request, ...rest.request } }
}

const layerOf = (remote: Remote): Layer.Layer<Answerer, RemoteFailed> =>
  layerRemote(optionsOf(remote)).pipe(
    Layer.provide(layerHttp),
    Layer.mapError(({ message }) => new RemoteFailed({ backend: remote.backend, reason: message })),
  )

/** Fails as a call would for a missing key or a bad URL, and makes no call. */
export const checkRemote = (remote: Remote): Effect.Effect<void, RemoteFailed> =>
  Effect.provide(Effect.void, layerOf(remote))

export const askRemote = (remote: Remote, request: Request): Effect.Effect<RemotePick, RemoteFailed> =>
  Effect.gen(function* () {
    const failed = (reason: string): RemoteFailed => new RemoteFailed({ backend: remote.backend, reason })
    const answerer = yield* Answerer
    const { answers } = yield* Effect.mapError(answerer.ask({ state: stateOf(request), questions }), ({ message }) =>
      failed(message),
    )
    const pipeline = pipelineNamed(String(answers.route?.label))
    if (pipeline === undefined) return yield* failed("its answer is no pipeline")
    return { pipeline, confidence: answers.route?.confidence ?? undefined }
  }).pipe(Effect.provide(layerOf(remote)))
