/** `report.json` is written in pieces, a row to a line, since a large one is longer than a string can be. */

import { mapValues } from "../../base/schema/Dictionary.js"
import type { Answer } from "../../classifier/Answer.js"
import type { Outcome, Row } from "../record/Row.js"
import type { Report } from "./Report.js"

/** All that comes before the first row. */
export const jsonOpening = (report: Report): string => `${JSON.stringify(report, null, 2).slice(0, -2)},\n  "rows": [`

export const jsonRow = (text: string, index: number): string => `${index === 0 ? "" : ","}\n    ${text}`

export const jsonClosing = "\n  ]\n}\n"

/** Of 150 labels, all but a few have probability 0. */
const withoutZeros = (answer: Answer): Answer =>
  answer.probabilities === undefined || !Object.values(answer.probabilities).includes(0)
    ? answer
    : { ...answer, probabilities: Object.fromEntries(Object.entries(answer.probabilities).filter(([, p]) => p !== 0)) }

const compact = (outcome: Outcome): Outcome =>
  outcome.status === "answered" ? { ...outcome, answers: mapValues(outcome.answers, withoutZeros) } : outcome

/** Writes rows as the report keeps them. A sketch stays only on a row that it lists, three to a class at most. */
export const rowEncoder = (report: Report): ((row: Row) => string) => {
  const listed = new Set(report.meta.errors.flatMap(({ examples }) => examples.map(({ turn_id }) => turn_id)))
  return ({ sketch, arms, ...facts }) =>
    JSON.stringify({
      ...facts,
      ...(facts.source === "data" && listed.has(facts.turn_id) && { sketch }),
      arms: mapValues(arms, (outcomes) => outcomes.map(compact)),
    })
}
