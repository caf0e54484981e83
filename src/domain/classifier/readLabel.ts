import * as Either from "effect/Either"
import type { Dictionary } from "../base/schema/Dictionary.js"
import { cellBoolean, labelReader, spellsNull } from "../tables/cells.js"
import { type Label, labelsOf, type Question } from "./Question.js"

/** Reads a question's labels however a person or a spreadsheet spelt them. A `Left` says what was expected. */
export const readLabel = (question: Question): ((cell: unknown) => Either.Either<Label, string>) => {
  if (question.type === "noul") return cellBoolean
  const read = labelReader(labelsOf(question).map(String))
  return question.type === "choice" ? read : (cell) => Either.map(read(cell), Number)
}

export const hasNullLabel = (questions: Dictionary<Question>): boolean =>
  Object.values(questions).flatMap(labelsOf).map(String).some(spellsNull)
