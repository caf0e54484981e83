import { chanceOfSoFew, clusterSize } from "../../base/statistics/clustered.js"
import { type Accepted, acceptedAt } from "./byCase.js"
import { type GradedAnswer, hasConfidence } from "./GradedAnswer.js"

/** The chance, over all the cut-offs tried, of promising an error that isn't kept. */
const risk = 0.05

const hundredths = Array.from({ length: 101 }, (_, step) => (100 - step) / 100)

/** From 1 down, leaving out a cut-off that accepts no more rows than the one above it. */
const cutoffsToTry = (answers: ReadonlyArray<GradedAnswer>): ReadonlyArray<Accepted> =>
  acceptedAt(answers, hundredths).filter(({ errors }, index, all) => errors.of > (all[index - 1]?.errors.of ?? 0))

/** The fewest cases that can show an error under `limit`, when none of them has one. */
export const fewestCases = (limit: number): number => Math.max(1, Math.ceil(Math.log(risk) / Math.log1p(-limit)))

/**
 * Picks the cut-offs at which a walk down may begin. The top ones accept too few cases to show anything, so there is a
 * start at each of a few multiples of the fewest that can: a small one for an arm that is all but never wrong when
 * sure, and larger ones for an arm nearer the limit. Which rows are wrong plays no part.
 */
const starts = (all: ReadonlyArray<Accepted>, limit: number): ReadonlySet<Accepted> => {
  const firstWith = (cases: number): ReadonlyArray<Accepted> =>
    all.filter(({ errors }) => errors.of / clusterSize(errors) >= cases).slice(0, 1)
  const roomy = [1.25, 2.5, 10, 40].flatMap((times) => firstWith(times * fewestCases(limit)))
  return new Set(roomy.length > 0 ? roomy : firstWith(fewestCases(limit)))
}

/**
 * Finds the lowest cut-off at which, with 95% confidence, under `limit` of the accepted rows are wrong.
 *
 * Taking the lowest that passes a 95% test of its own would flatter: of a hundred tests, one passes by luck. So the 5%
 * is shared among the starts, and a cut-off hands its share to the next only by passing its test at that level
 * (Wiens's fallback procedure).
 */
export const safeCutoff = (scored: ReadonlyArray<GradedAnswer>, limit: number): Accepted | null => {
  if (limit === 0 || !scored.some(hasConfidence)) return null
  const all = cutoffsToTry(scored)
  const begins = starts(all, limit)
  let level = 0
  let lowest: Accepted | null = null
  for (const step of all) {
    if (begins.has(step)) level += risk / begins.size
    if (level > 0 && chanceOfSoFew(step.errors, limit) <= level) lowest = step
    else level = 0
  }
  return lowest
}
