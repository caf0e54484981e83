/** Populations whose true error at every cut-off is known, and how a way of choosing one fares on draws from them. */
import { seeded } from "../../src/domain/base/statistics/random.js"
import { sum } from "../../src/domain/base/statistics/summaries.js"
import type { Rated } from "../../src/domain/study/figures/cutoff.js"
import type { Gates } from "../../src/domain/study/record/Setup.js"

export interface Population {
  readonly name: string
  /** How common a confidence is, to any scale. */
  readonly weight: (confidence: number) => number
  readonly error: (confidence: number) => number
}

const mostlySure = (confidence: number): number => 1 / (1.01 - confidence)

export const populations: ReadonlyArray<Population> = [
  { name: "calibrated", weight: mostlySure, error: (confidence) => (1 - confidence) * 0.5 },
  { name: "a slow rise", weight: () => 1, error: (confidence) => (1 - confidence) * 0.09 },
  { name: "just over the gate throughout", weight: () => 1, error: () => 0.031 },
  { name: "a step", weight: () => 1, error: (confidence) => (confidence >= 0.5 ? 0.002 : 0.3) },
  { name: "worst when surest", weight: () => 1, error: (confidence) => 0.005 + 0.06 * confidence ** 2 },
]

export interface Fared {
  /** Draws whose cut-off has a true error over the gate ÷ all draws. */
  readonly broken: number
  /** Draws that gave a cut-off ÷ all draws. */
  readonly found: number
}

export const simulate = (
  choose: (rows: ReadonlyArray<Rated>, gates: Gates) => number | undefined,
  { weight, error }: Population,
  { rows, draws, gates }: { readonly rows: number; readonly draws: number; readonly gates: Gates },
): Fared => {
  const levels = Array.from({ length: 101 }, (_, hundredths) => hundredths / 100)
  const total = sum(levels.map(weight))
  const trueError = (cutoff: number): number => {
    const accepted = levels.filter((level) => level >= cutoff)
    const wrong = sum(accepted.map((level) => weight(level) * error(level)))
    return wrong / (gates.denominator === "all" ? total : sum(accepted.map(weight)))
  }
  const upTo = levels.map((_, index) => sum(levels.slice(0, index + 1).map(weight)))
  const uniform = seeded(5)
  const drawRow = (): Rated => {
    const place = uniform() * total
    const confidence = upTo.findIndex((reached) => place < reached) / 100
    return { confidence, wrong: uniform() < error(confidence) }
  }
  const cutoffs = Array.from({ length: draws }, () => choose(Array.from({ length: rows }, drawRow), gates))
  const found = cutoffs.filter((cutoff) => cutoff !== undefined)
  const broken = found.filter((cutoff) => trueError(cutoff) > Number(gates.high_confidence_error))
  return { broken: broken.length / draws, found: found.length / draws }
}
