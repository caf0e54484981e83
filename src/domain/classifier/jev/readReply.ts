import * as Either from "effect/Either"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { Dictionary, lookup } from "../../base/schema/Dictionary.js"
import { labelsOf, type Question, type Questions } from "../Question.js"
import { CallError } from "../remote/CallError.js"
import { decodeReply, ModelName, noUsage, Usage } from "../remote/Reply.js"
import { JevAnswer, type JevReply } from "./JevReply.js"

const decodeEnvelope = decodeReply(
  Schema.Struct({
    model: ModelName,
    answers: Dictionary(Schema.Unknown),
    usage: Schema.optionalWith(Usage, { nullable: true, default: () => noUsage }),
  }),
  "the reply is not Jev's: it lacks the model or the answers",
)
const decodeAnswer = Schema.decodeUnknownOption(JevAnswer)

const fits = (question: Question, answer: JevAnswer): boolean => {
  if (question.type === "choice" && answer.type === "choice") return Object.hasOwn(question.criteria, answer.choice)
  if (question.type === "score" && answer.type === "score") return answer.score <= question.criteria.length - 1
  return question.type === answer.type
}

/** Only the question's own labels are kept, so no text of the server's reaches a cache or a report. */
const withKnownLabels = (question: Question, answer: JevAnswer): JevAnswer => {
  if (answer.type === "noul") return answer
  const known = new Set(labelsOf(question).map(String))
  const kept = Object.entries(answer.probabilities).filter(([label]) => known.has(label))
  return { ...answer, probabilities: Object.fromEntries(kept) }
}

const readAnswer = (name: string, question: Question, json: unknown): Either.Either<JevAnswer, CallError> =>
  decodeAnswer(json).pipe(
    Option.filter((answer) => fits(question, answer)),
    Option.map((answer) => withKnownLabels(question, answer)),
    Either.fromOption(() => new CallError({ fault: "malformed", detail: `the reply has no valid answer to ${name}` })),
  )

/** A reply counts only where every question has an answer of its own kind, and every choice is among its labels. */
export const readReply =
  (questions: Questions) =>
  (json: unknown): Either.Either<Omit<JevReply, "ms">, CallError> =>
    Either.gen(function* () {
      const { model, usage, answers: given } = yield* decodeEnvelope(json)
      const answers: Array<readonly [string, JevAnswer]> = []
      for (const [name, question] of Object.entries(questions)) {
        answers.push([name, yield* readAnswer(name, question, lookup(given, name))])
      }
      return { model, usage, answers: Object.fromEntries(answers) }
    })
