import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { InputError, type ReadError } from "../../../domain/base/files/InputError.js"
import type { Localised } from "../../../domain/base/text/Language.js"
import { placeholdersIn } from "../../../domain/classifier/remote/template.js"
import type { BackendSpec, RemoteSpec } from "../../../domain/study/file/BackendSpec.js"
import { continuesQuestion, type Study } from "../../../domain/study/file/Study.js"
import type { Side } from "../../../domain/study/run/Plan.js"
import { modelOf, pinOf, priceOf } from "../../../domain/study/run/remoteModel.js"
import { carries } from "../../../domain/study/run/variants.js"
import {
  bodyLacksPreviousTurn,
  modelIsAlias,
  promptLacksContinuation,
  promptLacksLabels,
} from "../../../domain/study/run/wording.js"
import type { Backend, OpenError } from "../Backend.js"
import { RemoteAnswers } from "../RemoteAnswers.js"
import { StudyFiles } from "../StudyFiles.js"

/** Whether a text holds a label as a word of its own, and not only inside a longer label. */
const names = (text: string, label: string): boolean =>
  new RegExp(`(?<!\\w)${label.replace(/[^\w\s]/g, "\\$&")}(?!\\w)`, "i").test(text)

function* warningsOf({ questions }: Study, side: Side, spec: RemoteSpec, prompt?: string): Iterable<Localised> {
  if (spec.backend === "jev" && pinOf(spec) === null) yield modelIsAlias(modelOf(spec))
  if (spec.backend === "http" && spec.body !== undefined && side.variants.some((variant) => variant !== "V0")) {
    if (!placeholdersIn(spec.body).some((name) => name.startsWith("previous_turn")))
      yield bodyLacksPreviousTurn(side.role)
  }
  if (prompt === undefined) return
  for (const [name, question] of Object.entries(questions)) {
    const labels = question.type === "choice" ? Object.keys(question.criteria) : []
    const unnamed = labels.filter((label) => !names(prompt, label))
    if (unnamed.length > 0) yield promptLacksLabels(side.role, name, unnamed.join(", "))
  }
  if (side.variants.some(carries) && !prompt.includes(continuesQuestion)) yield promptLacksContinuation(side.role)
}

/** The text of a backend's `prompt` file, where it names one. */
export const promptOf = (spec: BackendSpec): Effect.Effect<string | undefined, ReadError, StudyFiles> =>
  Effect.gen(function* () {
    const file = "prompt" in spec ? spec.prompt : undefined
    if (file === undefined) return undefined
    const prompt = yield* (yield* StudyFiles).text(file)
    if (prompt.trim() !== "") return prompt
    return yield* new InputError({ file, problem: "is empty; expected the production prompt" })
  })

/** Answers from outside this process, as `RemoteAnswers` gets them. */
export const remoteBackend = (
  study: Study,
  side: Side,
  spec: RemoteSpec,
): Effect.Effect<Backend, OpenError, RemoteAnswers | StudyFiles | Scope.Scope> =>
  Effect.gen(function* () {
    const { open, makesCalls } = yield* RemoteAnswers
    const prompt = yield* promptOf(spec)
    const { ask, preview } = yield* open({ role: side.role, spec, limits: side.limits, prompt })
    return {
      model: modelOf(spec),
      pinned_model: pinOf(spec),
      price: priceOf(spec),
      warnings: [...warningsOf(study, side, spec, prompt)],
      makesCalls,
      preview,
      answer: ask,
    }
  })
