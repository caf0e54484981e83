/**
 * How often the report's statistical promises are kept, in seeded draws whose errors are independent or bunch in cases.
 *
 *   npm run bench:verdict [-- DRAWS]
 */
import { exactInterval } from "../src/domain/base/statistics/Proportion.js"
import { percent } from "../src/domain/base/text/numbers.js"
import {
  bunchings,
  coverage,
  cutoffPromise,
  type Design,
  labelGateFails,
  populations,
} from "./support/verdictSimulation.js"

const draws = Number(process.argv[2] ?? 500)

type Size = readonly [cases: number, turns: number]

const bunched: ReadonlyArray<Size> = [
  [20, 15],
  [50, 10],
  [100, 6],
  [200, 5],
]

/** Prints a line for each size and way of bunching, and gives the figures. Cases of one turn can't bunch. */
const tabulate = (
  title: string,
  sizes: ReadonlyArray<Size>,
  measure: (design: Design) => Record<string, number>,
): ReadonlyArray<Record<string, number>> => {
  const lines = sizes.flatMap(([cases, turns]) =>
    Object.entries(bunchings)
      .slice(0, turns === 1 ? 1 : undefined)
      .map(([errors, bunching]) => ({ cases, turns, errors, figures: measure({ cases, turns, bunching, draws }) })),
  )
  console.log(`\n${title}, in ${draws} draws of each`)
  console.table(
    lines.map(({ figures, ...design }) => ({
      ...design,
      ...Object.fromEntries(Object.entries(figures).map(([name, share]) => [name, percent(share)])),
    })),
  )
  return lines.map(({ figures }) => figures)
}

const covered = tabulate("Intervals that hold the true figure", [[600, 1], ...bunched], coverage).flatMap(Object.values)

const cutoffs = tabulate("The safe cut-off", [[150, 1], [2000, 1], ...bunched], (design) => {
  const results = Object.values(populations).map((population) => cutoffPromise(design, population))
  return {
    "broken, at worst": Math.max(...results.map(({ broken }) => broken)),
    "found, at best": Math.max(...results.map(({ found }) => found)),
  }
})

const labels = tabulate(
  "Candidates that the label gate fails",
  [
    [100, 1],
    [3000, 1],
    [20, 15],
    [50, 30],
    [200, 15],
  ],
  (design) => ({
    "equal, 3 labels": labelGateFails(design, 3),
    "equal, 150 labels": labelGateFails(design, 150),
    "one of 3 lost": labelGateFails(design, 3, 0),
  }),
)

const worstBreak = Math.max(...cutoffs.map((line) => line["broken, at worst"] ?? 1))
const worstAlarm = Math.max(...labels.flatMap((line) => [line["equal, 3 labels"] ?? 1, line["equal, 150 labels"] ?? 1]))
console.log(`Intervals cover from ${percent(Math.min(...covered))} to ${percent(Math.max(...covered))}`)
console.log(`The safe cut-off breaks its promise in at most ${percent(worstBreak)}`)
console.log(`The label gate fails an equally good candidate in at most ${percent(worstAlarm)}`)

// An exact test spends nearly all of its 5%, so the simulation's own noise may carry it a little past.
const mayBeWithin = (share: number, limit: number): boolean =>
  exactInterval(Math.round(share * draws), draws).low <= limit
process.exitCode =
  mayBeWithin(1 - Math.min(...covered), 0.06) && mayBeWithin(worstBreak, 0.05) && mayBeWithin(worstAlarm, 0.05) ? 0 : 1
