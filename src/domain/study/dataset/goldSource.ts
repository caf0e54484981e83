/** Who made a row's gold, by its `gold_source`. People write that column freely. */
import * as Either from "effect/Either"
import { cellBoolean, cellText } from "../../tables/cells.js"
import type { Cells } from "../../tables/Table.js"

const model =
  /(?<![a-z])(model|llm|ai(?![a-z])|(chat)?gpt|openai|anthropic|claude|gemini|jev(?![a-z])|deepseek|qwen|llama|mistral|machine|synthetic)|模型|[机機]器/

const person = /^$|^(human|carried|manual|person|hand)(?![a-z])|^人工/

const spelt = (source: unknown): string => cellText(source).normalize("NFKC").trim().toLowerCase()

export const isModelMade = (source: unknown): boolean => model.test(spelt(source))

/** A blank source counts too. One that is neither this nor a model's, such as `vendor`, could be either. */
export const isPersonMade = (source: unknown): boolean => person.test(spelt(source)) && !isModelMade(source)

/** What labels are marked with when they move to another file: only a person's mark may be replaced. */
export const movedSource = (source: unknown, ofPerson: "human" | "carried"): string => {
  if (isModelMade(source)) return "model"
  return isPersonMade(source) ? ofPerson : cellText(source).trim()
}

/** Whether a row's gold was changed with the arms' answers in view, which can flatter a candidate. */
export const isCorrected = ({ gold_corrected }: Cells): boolean =>
  gold_corrected != null && Either.getOrElse(cellBoolean(gold_corrected), () => false)
