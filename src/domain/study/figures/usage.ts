import { countOf, known, mean, sum } from "../../base/statistics/summaries.js"
import type { Price } from "../record/Setup.js"
import type { Grade } from "./Grade.js"
import type { GradedAnswer } from "./GradedAnswer.js"

/** What an arm's calls came to, over all repeats, as if it had run alone and with no cache. */
export interface Usage {
  readonly answered: number
  readonly failed: number
  readonly waiting: number
  readonly refused: number
  /** Logged answers that are blank or no label. */
  readonly unusable: number
  /** The models that answered. */
  readonly models: ReadonlyArray<string>
  readonly input_tokens: number | null
  readonly output_tokens: number | null
  readonly cost_usd: number | null
  /** The calls' times added up, though they overlap. */
  readonly total_ms: number | null
}

/** In US dollars. Null where the price, or the count of tokens that are charged for, is not known. */
export const costOf = (answer: GradedAnswer, price: Price | null): number | null => {
  if (price === null) return null
  const charge = (tokens: number | null, rate: number): number => (rate === 0 ? 0 : (tokens ?? Number.NaN) * rate)
  const cost = (charge(answer.inputTokens, price.input) + charge(answer.outputTokens, price.output)) / 1e6
  return Number.isNaN(cost) ? null : cost
}

export const costPerThousand = (answers: ReadonlyArray<GradedAnswer>, price: Price | null): number | null => {
  const each = mean(known(answers, (answer) => costOf(answer, price)))
  return each === null ? null : each * 1000
}

export const usageOf = (answers: ReadonlyArray<GradedAnswer>, price: Price | null): Usage => {
  const calls = (status: Grade["status"]): number => countOf(answers, (answer) => answer.grade.status === status)
  const total = (amount: (answer: GradedAnswer) => number | null): number | null => {
    const amounts = known(answers, amount)
    return amounts.length === 0 ? null : sum(amounts)
  }
  return {
    answered: calls("answered"),
    failed: calls("failed"),
    waiting: calls("waiting"),
    refused: calls("refused"),
    unusable: calls("unusable"),
    models: [...new Set(answers.map(({ grade }) => grade.model))].filter((model) => model !== null).sort(),
    input_tokens: total((answer) => answer.inputTokens),
    output_tokens: total((answer) => answer.outputTokens),
    cost_usd: total((answer) => costOf(answer, price)),
    total_ms: total((answer) => answer.ms),
  }
}
