import { expect, it } from "@effect/vitest"
import betaQuantile from "@stdlib/stats-base-dists-beta-quantile"
import * as FastCheck from "effect/FastCheck"
import { bootstrapDifference } from "../../../../src/domain/base/statistics/bootstrap.js"
import {
  binomialCdf,
  difference,
  exactInterval,
  proportion,
} from "../../../../src/domain/base/statistics/Proportion.js"
import { binomial, seeded } from "../../../../src/domain/base/statistics/random.js"
import { quantiles, sum } from "../../../../src/domain/base/statistics/summaries.js"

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
  expect(binomialCdf(count, of, betaQuantile(0.95, count + 1, of - count))).toBeCloseTo(0.05, 6)
})

it("has no figure for a zero denominator", () => {
  expect(proportion(0, 0)).toBeNull()
  expect(quantiles([])(0.5)).toBeNull()
  expect(bootstrapDifference([{ count: 1, of: 2, baseCount: 0, baseOf: 2 }])).toBeNull()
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

it.each([
  [1, 0.5],
  [12, 0.02],
  [40, 0.9],
  [100_000, 0.3],
])("draws from Binomial(%d, %d)", (trials, rate) => {
  const uniform = seeded(7)
  const draws = Array.from({ length: 20_000 }, () => binomial(trials, rate, uniform))
  for (const share of [0.05, 0.5, 0.95]) {
    const at = Math.floor(quantiles(draws)(share) ?? 0)
    const seen = draws.filter((draw) => draw <= at).length / draws.length
    expect(Math.abs(seen - binomialCdf(at, trials, rate))).toBeLessThan(0.012)
  }
})

it("gives the interval of a bootstrap that draws its clusters one by one", () => {
  const uniform = seeded(3)
  const clusters = Array.from({ length: 300 }, () => {
    const of = 1 + Math.floor(uniform() * 8)
    return { count: binomial(of, 0.8, uniform), of, baseCount: binomial(of, 0.7, uniform), baseOf: of }
  })
  const plain = quantiles(
    Array.from({ length: 4000 }, () => {
      const drawn = clusters.map(() => clusters[Math.floor(uniform() * clusters.length)])
      return sum(drawn.map((each) => each.count - each.baseCount)) / sum(drawn.map((each) => each.of))
    }),
  )
  const interval = bootstrapDifference(clusters)
  expect(Math.abs(interval.low - plain(0.025))).toBeLessThan(0.003)
  expect(Math.abs(interval.high - plain(0.975))).toBeLessThan(0.003)
})
