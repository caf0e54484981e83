import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { Dictionary } from "../base/schema/Dictionary.js"
import { cellBoolean, labelReader, spellsNull } from "../tables/cells.js"

/** Instructions and descriptions may be text, an object or an array. */
const Description = Schema.Union(Schema.String, Schema.Array(Schema.Unknown), Dictionary(Schema.Unknown))

export const maxOptions = 255

/** Picks one label. Null leaves a label undescribed. */
const ChoiceQuestion = Schema.Struct({
  type: Schema.Literal("choice"),
  instructions: Schema.optional(Description),
  criteria: Dictionary(Schema.NullOr(Description)).pipe(
    Schema.filter((criteria) => {
      const { length } = Object.keys(criteria)
      return (length >= 1 && length <= maxOptions) || `expected 1 to ${maxOptions} labels, found ${length}`
    }),
  ),
})

/** Yes or no, answered as the probability of yes. */
const NoulQuestion = Schema.Struct({
  type: Schema.Literal("noul"),
  instructions: Schema.optional(Description),
  criteria: Schema.optional(
    Schema.Struct({
      true: Schema.optional(Schema.NullOr(Description)),
      false: Schema.optional(Schema.NullOr(Description)),
    }),
  ),
}).pipe(
  Schema.filter(
    ({ instructions, criteria }) =>
      Boolean(instructions || criteria?.true || criteria?.false) || "expected instructions, or a described outcome",
  ),
)

/** A place on a scale whose levels count from 0. */
const ScoreQuestion = Schema.Struct({
  type: Schema.Literal("score"),
  instructions: Schema.optional(Description),
  criteria: Schema.Array(Description).pipe(
    Schema.filter(({ length }) => (length >= 2 && length <= 10) || `expected 2 to 10 levels, found ${length}`),
  ),
})

export const Question = Schema.Union(ChoiceQuestion, NoulQuestion, ScoreQuestion)
export type Question = typeof Question.Type

/** Questions by name, in Jev's own shape. A study gates the first. */
export const Questions = Dictionary(Question).pipe(
  Schema.filter((questions) => Object.keys(questions).length > 0 || "expected at least one question"),
)
export type Questions = typeof Questions.Type

/** What gold and answers are compared as: a choice's label, a noul's truth, or a score's level. */
export const Label = Schema.Union(Schema.String, Schema.Boolean, Schema.Finite)
export type Label = typeof Label.Type

export const labelsOf = (question: Question): ReadonlyArray<Label> => {
  switch (question.type) {
    case "choice":
      return Object.keys(question.criteria)
    case "noul":
      return [true, false]
    case "score":
      return question.criteria.map((_, level) => level)
  }
}

export const noulLabel = (probability: number): boolean => probability >= 0.5

/** A score is an expected level, so fractional; it counts as the nearest one. */
export const scoreLabel = (score: number): number => Math.round(score)

/** Reads a question's labels however a person or a spreadsheet spelt them. A `Left` says what was expected. */
export const readLabel = (question: Question): ((cell: unknown) => Either.Either<Label, string>) => {
  if (question.type === "noul") return cellBoolean
  const read = labelReader(labelsOf(question).map(String))
  return question.type === "choice" ? read : (cell) => Either.map(read(cell), Number)
}

export const hasNullLabel = (questions: Dictionary<Question>): boolean =>
  Object.values(questions).flatMap(labelsOf).map(String).some(spellsNull)
