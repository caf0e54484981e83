/** What a run will take, before it is paid for. */

import { sum } from "../../base/statistics/summaries.js"
import { dollars, whole } from "../../base/text/numbers.js"
import { defaultPolicy } from "../../classifier/remote/CallPolicy.js"
import type { Call } from "../../classifier/remote/Inquiry.js"
import type { ArmSetup } from "../record/Setup.js"
import type { ArmName } from "../Variant.js"
import type { Side } from "./Plan.js"
import { charge, timeText } from "./units.js"

export interface ArmForecast {
  readonly name: ArmName
  /** Answers that are neither cached nor shared with an arm above. */
  calls: number
  cached: number
  inputTokens: number
  outputTokens: number
  /** One request exactly as it will be sent. Undefined where the backend sends none. */
  example?: Call
}

export interface SideForecast {
  readonly side: Side
  readonly price: ArmSetup["price"]
  readonly arms: ReadonlyArray<ArmForecast>
  /** Calls that must follow one another. */
  readonly longestChain: number
}

/** Jev's median in the published recordings. */
const assumedSeconds = 0.9

const costOf = (price: ArmSetup["price"], { calls, inputTokens, outputTokens }: ArmForecast): number | null => {
  if (calls === 0) return 0
  return price && charge(price, inputTokens, outputTokens)
}

/** Whichever binds: the slots, the longest chain, or one of the two rate limits. */
const secondsFor = ({ side: { limits }, arms, longestChain }: SideForecast): number => {
  const calls = sum(arms.map((arm) => arm.calls))
  if (calls === 0) return 0
  return Math.max(
    (1 + Math.ceil((calls - 1) / limits.concurrency)) * assumedSeconds,
    Math.min(calls, longestChain) * assumedSeconds,
    Math.floor((calls - 1) / (limits.requests_per_minute ?? defaultPolicy.requestsPerMinute)) * 60,
    sum(arms.map((arm) => arm.inputTokens)) / (limits.tokens_per_second ?? defaultPolicy.tokensPerSecond),
  )
}

const aligned = (rows: ReadonlyArray<ReadonlyArray<string>>): ReadonlyArray<string> => {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0))
  const pad = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(width(column)) : cell.padStart(width(column))
  return rows.map((row) => row.map(pad).join("  "))
}

export const forecastText = (sides: ReadonlyArray<SideForecast>): string => {
  const arms = sides.flatMap(({ arms, price }) => arms.map((arm) => ({ ...arm, cost: costOf(price, arm) })))
  const calls = sum(arms.map((arm) => arm.calls))
  const priced = sum(arms.map((arm) => arm.cost ?? 0))
  const partCost = priced > 0 ? `at least ${dollars(priced)}` : "an unknown cost"
  const cost = arms.some((arm) => arm.cost === null) ? partCost : dollars(priced)
  const mayShare = arms.some((arm) => arm.calls > 0 && arm.name.endsWith("V2-chained"))
  return [
    ...arms.flatMap(({ name, example }) =>
      example
        ? [
            `${name}: ${example.url.includes("://") ? "POST" : "a line to"} ${example.url}`,
            JSON.stringify(example.body),
            "",
          ]
        : [],
    ),
    ...aligned([
      ["arm", "calls", "cached", "input tokens", "cost"],
      ...arms.map((arm) => [
        arm.name,
        whole(arm.calls),
        whole(arm.cached),
        whole(arm.inputTokens),
        arm.cost === null ? "no price" : dollars(arm.cost),
      ]),
    ]),
    "",
    `${mayShare ? "At most " : ""}${whole(calls)} calls, about ${whole(sum(arms.map((arm) => arm.inputTokens)))} ` +
      `input tokens, ${cost}, and ${timeText(sum(sides.map(secondsFor)))} at ${assumedSeconds} s a call.`,
    "Nothing was sent.",
  ].join("\n")
}
