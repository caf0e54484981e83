/**
 * How often the safe cut-off breaks its promise, which may be in 5% of draws at most.
 *
 *   npm run bench:cutoff [-- DRAWS]
 */
import { safeCutoff } from "../src/domain/study/figures/cutoff.js"
import { defaultGates } from "../src/domain/study/record/Setup.js"
import { percent } from "../src/domain/study/report/numbers.js"
import { populations, simulate } from "./support/cutoffSimulation.js"

const draws = Number(process.argv[2] ?? 4000)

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
console.log(`At worst the promise broke in ${percent(worst)} of ${draws} draws`)
process.exitCode = worst <= 0.05 ? 0 : 1
