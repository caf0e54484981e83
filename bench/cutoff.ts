/**
 * How often the safe cut-off breaks its promise, which may be in 5% of draws at most.
 *
 *   npm run bench:cutoff [-- DRAWS]
 */
import { exactInterval } from "../src/domain/base/statistics/Proportion.js"
import { percent, percentRange } from "../src/domain/base/text/numbers.js"
import { safeCutoff } from "../src/domain/study/figures/cutoff.js"
import { defaultGates } from "../src/domain/study/record/Setup.js"
import { populations, simulate } from "./support/cutoffSimulation.js"

const draws = Number(process.argv[2] ?? 2000)

const results = (["confident", "all"] as const).flatMap((denominator) =>
  populations.flatMap((population) =>
    [150, 500, 3000].map((rows) => ({
      denominator,
      population: population.name,
      rows,
      ...simulate((drawn, gates) => safeCutoff(drawn, gates)?.cutoff, population, {
        rows,
        draws,
        gates: { ...defaultGates, denominator },
      }),
    })),
  ),
)

console.table(results.map((result) => ({ ...result, broken: percent(result.broken), found: percent(result.found) })))
const worst = Math.max(...results.map(({ broken }) => broken))
const interval = exactInterval(Math.round(worst * draws), draws)
console.log(`At worst the promise broke in ${percent(worst)} of ${draws} draws (${percentRange(interval)})`)
// An exact test spends nearly all of its 5%, so the simulation's own noise may carry it a little past.
process.exitCode = interval.low <= 0.05 ? 0 : 1
