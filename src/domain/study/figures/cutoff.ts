import { binomialCdf } from "../../base/statistics/Proportion.js"
import { countOf } from "../../base/statistics/summaries.js"
import type { Gates } from "../record/Setup.js"
import { limitOrDefault } from "../record/Setup.js"

export interface Rated {
  readonly confidence: number | null
  readonly wrong: boolean
}

/** The rows that a cut-off accepts, and its error as `wrong ÷ of`. */
export interface Step {
  readonly cutoff: number
  readonly accepted: number
  readonly wrong: number
  readonly of: number
}

/** The chance, over all the cut-offs tried, of promising an error that isn't kept. */
const risk = 0.05

/** From 1 down in hundredths, leaving out a cut-off that accepts no more rows than the one above it. */
const steps = (rows: ReadonlyArray<Rated>, gates: Gates): ReadonlyArray<Step> => {
  const rated = rows.filter((row): row is Rated & { readonly confidence: number } => row.confidence !== null)
  const falling = rated.sort((a, b) => b.confidence - a.confidence)
  const found: Array<Step> = []
  let accepted = 0
  let wrong = 0
  for (let hundredths = 100; hundredths >= 0; hundredths--) {
    const cutoff = hundredths / 100
    const before = accepted
    while ((falling[accepted]?.confidence ?? -1) >= cutoff) accepted++
    if (accepted === before) continue
    wrong += countOf(falling.slice(before, accepted), (row) => row.wrong)
    found.push({ cutoff, accepted, wrong, of: gates.denominator === "all" ? rows.length : accepted })
  }
  return found
}

/** The fewest rows that can show an error under `limit`, when none of them is wrong. */
export const fewestRows = (limit: number): number => Math.max(1, Math.ceil(Math.log(risk) / Math.log1p(-limit)))

/**
 * Where a walk down the cut-offs may begin. The top ones accept too few rows to show anything, so there is a start at
 * each of a few multiples of the fewest that can: a small one for an arm that is all but never wrong when sure, and
 * larger ones for an arm nearer the gate. They are picked without a look at which rows are wrong.
 */
const starts = (all: ReadonlyArray<Step>, limit: number): ReadonlySet<Step> => {
  const firstWith = (rows: number): ReadonlyArray<Step> => all.filter(({ of }) => of >= rows).slice(0, 1)
  const roomy = [1.25, 2.5, 10, 40].flatMap((times) => firstWith(times * fewestRows(limit)))
  return new Set(roomy.length > 0 ? roomy : firstWith(fewestRows(limit)))
}

/**
 * The lowest cut-off whose error is under the gate with 95% confidence, or null.
 *
 * Taking the lowest that passes a 95% test of its own would flatter: of a hundred tests, one passes by luck. So the 5%
 * is shared among the starts, and a cut-off hands its share to the next only by passing an exact binomial test at
 * that level (Wiens's fallback procedure).
 */
export const safeCutoff = (rows: ReadonlyArray<Rated>, gates: Gates): Step | null => {
  const limit = limitOrDefault(gates, "high_confidence_error")
  if (limit === 0) return null
  const all = steps(rows, gates)
  const begins = starts(all, limit)
  let level = 0
  let lowest: Step | null = null
  for (const step of all) {
    if (begins.has(step)) level += risk / begins.size
    if (level > 0 && binomialCdf(step.wrong, step.of, limit) <= level) lowest = step
    else level = 0
  }
  return lowest
}
