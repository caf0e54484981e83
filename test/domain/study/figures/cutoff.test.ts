import { expect, it } from "@effect/vitest"
import { populations, simulate } from "../../../../bench/support/cutoffSimulation.js"
import { binomialCdf } from "../../../../src/domain/base/statistics/Proportion.js"
import { safeCutoff } from "../../../../src/domain/study/figures/cutoff.js"
import { defaultGates } from "../../../../src/domain/study/record/Setup.js"
import { makeReport } from "../../../../src/domain/study/report/makeReport.js"
import { record, right, said, times, wrong } from "../../../support/records.js"

const ours = (rows, gates) => safeCutoff(rows, gates)?.cutoff
const trial = { rows: 800, draws: 500, gates: defaultGates }

it.each(populations)("breaks its promise in at most 5% of draws: $name", (population) => {
  expect(simulate(ours, population, trial).broken).toBeLessThanOrEqual(0.05)
})

it("would break it by taking the lowest cut-off that passes a 95% test of its own", () => {
  const flattered = (rows) =>
    Array.from({ length: 51 }, (_, step) => step / 50).find((cutoff) => {
      const accepted = rows.filter(({ confidence }) => confidence >= cutoff)
      return binomialCdf(accepted.filter((row) => row.wrong).length, accepted.length, 0.03) <= 0.05
    })
  expect(simulate(flattered, populations[2], trial).broken).toBeGreaterThan(0.07)
})

it("finds a cut-off where there is a clear one", () => {
  expect(simulate(ours, populations[3], { ...trial, draws: 100 }).found).toBeGreaterThan(0.9)
})

it("needs 99 rows without an error to promise 3%", () => {
  const clean = (length: number) => Array.from({ length }, () => ({ confidence: 0.957, wrong: false }))
  expect(ours(clean(98), defaultGates)).toBeUndefined()
  expect(ours(clean(99), defaultGates)).toBe(0.95)
})

it("hands the rest to the incumbent, and pays for both there", () => {
  const { arms } = makeReport(
    record([
      times(300, { V0: right(0.8), old: wrong(null) }),
      times(60, { V0: wrong(0.4), old: said("a", null, { ms: 700 }) }),
      times(40, { V0: wrong(0.4), old: said("b", null, { ms: 700 }) }),
    ]),
  )
  expect(arms["candidate/V0"].advice).toMatchObject({
    cutoff: 0.8,
    coverage: 0.75,
    cascade: { accuracy: { value: 0.9 }, cost_per_1000_usd: expect.closeTo(1 + 10 / 4), median_ms: 100, p95_ms: 800 },
  })
})

it("gives no cost or time for a cascade whose incumbent has none", () => {
  const old = said("a", null, { ms: null, input_tokens: null })
  const { arms } = makeReport(record([times(300, { V0: right(0.8), old }), times(100, { V0: wrong(0.4), old })]))
  expect(arms["candidate/V0"].advice.cascade).toMatchObject({ cost_per_1000_usd: null, median_ms: null })
})
