import * as Schema from "effect/Schema"
import { Dictionary } from "../../base/schema/Dictionary.js"
import { Share } from "../../base/schema/Share.js"
import { Answer } from "../Answer.js"
import { noulLabel, type Question, type Questions, scoreLabel } from "../Question.js"
import { callFacts, ModelName } from "../remote/Reply.js"

/** `choice` is as Jev gave it: in a near tie it can be a little below the likeliest of the rounded probabilities. */
export const ChoiceAnswer = Schema.Struct({
  type: Schema.Literal("choice"),
  choice: Schema.String,
  confidence: Share,
  probabilities: Dictionary(Share),
})
export type ChoiceAnswer<Label extends string = string> = typeof ChoiceAnswer.Type & { readonly choice: Label }

/** `noul` is the probability of yes. */
export const NoulAnswer = Schema.Struct({ type: Schema.Literal("noul"), noul: Share })
export type NoulAnswer = typeof NoulAnswer.Type

/** `score` is the expected level, so fractional. */
export const ScoreAnswer = Schema.Struct({
  type: Schema.Literal("score"),
  score: Schema.NonNegative,
  confidence: Share,
  probabilities: Dictionary(Share),
})
export type ScoreAnswer = typeof ScoreAnswer.Type

export const JevAnswer = Schema.Union(ChoiceAnswer, NoulAnswer, ScoreAnswer)
export type JevAnswer = typeof JevAnswer.Type

/** The kind of answer that a question gets. A choice's is one of its own labels. */
export type AnswerTo<Q extends Question> = Q extends { readonly type: "choice"; readonly criteria: infer Criteria }
  ? ChoiceAnswer<keyof Criteria & string>
  : Q extends { readonly type: "noul" }
    ? NoulAnswer
    : ScoreAnswer

export const JevReply = Schema.Struct({
  /** The version that answered, and not the alias that was asked for. */
  model: ModelName,
  answers: Dictionary(JevAnswer),
  ...callFacts,
})
export type JevReply<Q extends Questions = Questions> = Omit<typeof JevReply.Type, "answers"> & {
  readonly answers: { readonly [Name in keyof Q]: AnswerTo<Q[Name]> }
}

/** One of Jev's answers in the form that all backends share. */
export const toAnswer = (answer: JevAnswer): Answer => {
  switch (answer.type) {
    case "choice":
      return { label: answer.choice, confidence: answer.confidence, probabilities: answer.probabilities }
    case "noul":
      return noulAnswer(answer.noul)
    case "score": {
      const { score, confidence, probabilities } = answer
      return { label: scoreLabel(score), confidence, value: score, probabilities }
    }
  }
}

const fromAnswer = ({ label, confidence, value, probabilities }: Answer): unknown => {
  if (typeof label === "boolean") return { type: "noul", noul: value }
  return typeof label === "string"
    ? { type: "choice", choice: label, confidence, probabilities }
    : { type: "score", score: value, confidence, probabilities }
}

/** A reply in a cache. A study's cache of format 1 has its answers in the form that all backends share. */
export const StoredJevReply = Schema.Struct({
  ...JevReply.fields,
  answers: Dictionary(
    Schema.Union(
      JevAnswer,
      Schema.transform(Answer, JevAnswer, { strict: false, decode: fromAnswer, encode: toAnswer }),
    ),
  ),
})

/** A noul comes with no confidence, so it gets that of a choice between two: twice the likelier side, less one. */
export const noulAnswer = (probability: number): Answer => ({
  label: noulLabel(probability),
  confidence: Number(Math.abs(2 * probability - 1).toFixed(6)),
  value: probability,
})
