import { lookup } from "../../base/schema/Dictionary.js"
import { type Label, labelsOf, type Question } from "../../classifier/Question.js"
import { cellText } from "../../tables/cells.js"

export interface Choice {
  readonly label: Label
  readonly description: string
  /** The one key that picks it. With more labels than keys, none has one, and a search takes their place. */
  readonly key: string | undefined
}

/** Without q, s and u, which stop, skip and undo. */
const keys = "1234567890abcdefghijklmnoprtvwxyz"

const describe = (question: Question, label: Label): unknown => {
  if (question.type === "score") return question.criteria[Number(label)]
  return question.type === "noul"
    ? question.criteria?.[label ? "true" : "false"]
    : lookup(question.criteria, `${label}`)
}

export const hasKeys = (question: Question): boolean => labelsOf(question).length <= keys.length

const folded = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]+/g, " ")
    .trim()

/** Lower is better: the very name, its start, every word in the name, every word in the name or description. */
const rank = ({ label, description }: Choice, search: string): number => {
  const name = folded(String(label))
  const hasAll = (text: string): boolean => search.split(" ").every((word) => text.includes(word))
  return [name === search, name.startsWith(search), hasAll(name), hasAll(`${name} ${folded(description)}`)].indexOf(
    true,
  )
}

/** A question's labels; of a long list, those that fit what was typed, best first. */
export const choicesOf = (question: Question, typed: string): ReadonlyArray<Choice> => {
  const labels = labelsOf(question)
  // A label that is a digit is picked by that digit, never by its place in the list.
  const areDigits = labels.every((label) => /^\d$/.test(String(label)))
  const keyOf = (label: Label, index: number): string | undefined => {
    if (typeof label === "boolean") return label ? "y" : "n"
    return areDigits ? String(label) : hasKeys(question) ? keys[index] : undefined
  }
  return labels
    .map((label, index) => ({ label, description: cellText(describe(question, label)), key: keyOf(label, index) }))
    .map((choice) => ({ choice, rank: rank(choice, folded(typed)) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ choice }) => choice)
}
