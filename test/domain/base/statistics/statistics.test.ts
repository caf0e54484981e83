import { expect, it } from "@effect/vitest"
import betaQuantile from "@stdlib/stats-base-dists-beta-quantile"
import * as FastCheck from "effect/FastCheck"
import {
  addCluster,
  chanceOfSoFew,
  clusteredProportion,
  differenceInterval,
  meanInterval,
  noClusters,
} from "../../../../src/domain/base/statistics/clustered.js"
import { difference, exactInterval, proportion } from "../../../../src/domain/base/statistics/Proportion.js"
import { signFlipChance } from "../../../../src/domain/base/statistics/signFlip.js"
import { quantiles, sum } from "../../../../src/domain/base/statistics/summaries.js"

const singles = (count: number, of: number) => ({ count, of, countSquared: count, countTimesOf: count, ofSquared: of })

const counts = FastCheck.oneof(FastCheck.integer({ min: 1, max: 200 }), FastCheck.integer({ min: 1, max: 1e6 })).chain(
  (of) => FastCheck.tuple(FastCheck.integer({ min: 0, max: of }), FastCheck.constant(of)),
)

it.prop("an interval's ends are stdlib's beta quantiles", [counts], ([[count, of]]) => {
  const { low, high } = exactInterval(count, of)
  expect(low).toBeCloseTo(count === 0 ? 0 : betaQuantile(0.025, count, of - count + 1), 8)
  expect(high).toBeCloseTo(count === of ? 1 : betaQuantile(0.975, count + 1, of - count), 8)
})

it.prop("the binomial tail is 5% at stdlib's one-sided bound", [counts], ([[count, of]]) => {
  FastCheck.pre(count < of)
  expect(chanceOfSoFew(singles(count, of), betaQuantile(0.95, count + 1, of - count))).toBeCloseTo(0.05, 6)
})

it("has no figure for a zero denominator", () => {
  expect(proportion(0, 0)).toBeNull()
  expect(quantiles([])(0.5)).toBeNull()
  expect(differenceInterval([{ count: 1, of: 2, baseCount: 0, baseOf: 0 }])).toBeNull()
})

it("interpolates quantiles, in numeric order", () => {
  const quantile = quantiles([1000, 20, 3, 400])
  expect([0, 0.5, 1].map(quantile)).toEqual([3, 210, 1000])
  expect(quantile(0.95)).toBeCloseTo(910)
})

it("subtracts without binary noise", () => {
  expect(0.93 - 0.9).not.toBe(0.03)
  expect(difference(0.93, 0.9)).toBe(0.03)
})

it.prop("clusters of one item give Clopper and Pearson's interval", [counts], ([[count, of]]) => {
  const [clustered, exact] = [clusteredProportion(singles(count, of)), exactInterval(count, of)]
  expect(clustered.low).toBeCloseTo(exact.low, 8)
  expect(clustered.high).toBeCloseTo(exact.high, 8)
})

it("widens an interval as the same items bunch, and where nothing was counted to show whether they do", () => {
  const high = (counted: (cluster: number) => number) => {
    const sums = noClusters()
    for (let cluster = 0; cluster < 100; cluster++) addCluster(sums, counted(cluster), 10)
    return clusteredProportion(sums).high
  }
  const [spread, bunched] = [high((index) => Number(index < 50)), high((index) => (index < 5 ? 10 : 0))]
  expect(spread).toBeGreaterThan(exactInterval(50, 1000).high)
  expect(spread).toBeLessThan(0.08)
  expect(bunched).toBeGreaterThan(0.1)
  expect(high(() => 0)).toBeGreaterThan(0.02)
})

it.prop(
  "the sign-flip chance is that of trying every sign",
  [FastCheck.array(FastCheck.integer({ min: -4, max: 6 }), { maxLength: 10 })],
  ([values]) => {
    const totals = values.reduce((all, value) => all.flatMap((total) => [total + value, total - value]), [0])
    expect(signFlipChance(values)).toBeCloseTo(
      totals.filter((total) => total >= sum(values)).length / totals.length,
      12,
    )
  },
)

it("gives Student's interval of a mean where each item is a cluster", () => {
  // The mean is 4, its standard error √2.5, and t is 2.776445 with four degrees of freedom.
  const { low, high } = meanInterval([1, 2, 3, 4, 10].map((count) => ({ count, of: 1 })))
  expect([low, high]).toEqual([-1, 1].map((side) => expect.closeTo(4 + side * 2.776445 * Math.sqrt(2.5), 5)))
})

it("goes over from counting signs to the normal curve without a jump", () => {
  const chance = (pairs: number) => signFlipChance([...Array(pairs + 140).fill(1), ...Array(pairs).fill(-1)])
  expect(chance(2431)).toBeCloseTo(chance(2430), 4)
  expect(chance(2430)).toBeCloseTo(0.0247, 3)
})
