import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type * as Scope from "effect/Scope"
import { checkedAt, InputError } from "../../../domain/base/files/InputError.js"
import type { StoreError } from "../../../domain/base/files/StoreError.js"
import { lookup } from "../../../domain/base/schema/Dictionary.js"
import { CallError } from "../../../domain/classifier/remote/CallError.js"
import { isPinnedModel, type Reply } from "../../../domain/classifier/remote/Reply.js"
import type { SetupError } from "../../../domain/classifier/remote/SetupError.js"
import type { Classification, Export } from "../../../domain/study/export/Export.js"
import { exportable } from "../../../domain/study/export/exportable.js"
import { readInput } from "../../../domain/study/export/readInput.js"
import type { RemoteSpec } from "../../../domain/study/file/BackendSpec.js"
import { continuesQuestion } from "../../../domain/study/file/Study.js"
import { answerWith } from "../../../domain/study/local/LocalModel.js"
import { pinOf } from "../../../domain/study/run/remoteModel.js"
import { finalAnswers, inquiryFor, type TurnInquiry } from "../../../domain/study/run/variants.js"
import { anotherModelAnswered } from "../../../domain/study/run/wording.js"
import { RemoteAnswers } from "../RemoteAnswers.js"
import type { ExportedClassifier } from "./ExportedClassifier.js"
import { ExportStore } from "./ExportStore.js"

type Ask = (inquiry: TurnInquiry) => Effect.Effect<Reply["answers"], CallError>

/** The cut-off was measured on the pinned model, so another's answer is a failure, as it is in a study. */
const openRemote = (
  { limits, prompt }: Export,
  spec: RemoteSpec,
): Effect.Effect<Ask, SetupError, RemoteAnswers | Scope.Scope> =>
  Effect.gen(function* () {
    const { ask } = yield* (yield* RemoteAnswers).open({ role: "candidate", spec, limits, prompt })
    const pinnedModel = pinOf(spec)
    return (inquiry) =>
      Effect.flatMap(ask(inquiry), (reply) =>
        isPinnedModel({ pinnedModel }, reply)
          ? Effect.succeed(reply.answers)
          : new CallError({ fault: "not-found", detail: anotherModelAnswered(reply.model, pinnedModel).en }),
      )
  })

/** Reads an exported classifier and readies its backend, so that a missing key is found before the first row. */
export const openExport = (
  file: string,
): Effect.Effect<ExportedClassifier["Type"], StoreError | SetupError, ExportStore | RemoteAnswers | Scope.Scope> =>
  Effect.gen(function* () {
    const { weights, ...arm } = yield* (yield* ExportStore).read(file)
    const { variant, gated, study } = arm
    const spec = yield* checkedAt({ file }, exportable(arm.backend))
    const ask: Ask =
      spec.backend === "local"
        ? (inquiry) => Effect.sync(() => answerWith(weights ?? [], inquiry))
        : yield* openRemote(arm, spec)
    const rules = { ...arm, answersOnly: weights && [...weights.map(({ name }) => name), continuesQuestion] }

    const classificationOf = (answers: Classification["answers"]): Effect.Effect<Classification> => {
      const first = lookup(answers, gated.name)
      if (first === undefined) return Effect.dieMessage("a backend always answers the first question")
      const { label, confidence } = first
      const accepted = study.cutoff !== null && confidence !== null && confidence >= study.cutoff
      return Effect.succeed({ label, confidence, accepted, answers })
    }

    // It has no span of its own: a remote call has one, and for a local answer it would be a good part of the cost.
    const classify: ExportedClassifier["Type"]["classify"] = (input) =>
      Either.match(readInput(arm, input), {
        onLeft: (wrong) => new InputError({ file: "the state", ...wrong }),
        onRight: ({ turn, previous }) =>
          Effect.flatMap(ask(inquiryFor(rules, variant, turn, previous)), (answers) =>
            classificationOf(finalAnswers(rules, variant, answers, previous)),
          ),
      })

    return { ...arm, classify }
  })
