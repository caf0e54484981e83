import { expect, it } from "@effect/vitest"
import { cutoffPromise, populations } from "../../../../bench/support/verdictSimulation.js"
import { chanceOfSoFew } from "../../../../src/domain/base/statistics/clustered.js"
import { acceptedAt } from "../../../../src/domain/study/figures/byCase.js"
import { makeReport } from "../../../../src/domain/study/report/makeReport.js"
import { inCases, record, right, said, times, wrong } from "../../../support/records.js"

const design = { cases: 500, turns: 1, bunching: 0, draws: 300 }
const justOver = populations["just over the limit throughout"]

it.each([design, { ...design, cases: 60, turns: 8, bunching: 1 }])(
  "breaks its promise in at most one draw in twenty, with $cases cases",
  (design) => {
    expect(cutoffPromise(design, justOver).broken).toBeLessThanOrEqual(0.05)
  },
)

it("would break it by taking the lowest cut-off that passes a 95% test of its own", () => {
  const cutoffs = Array.from({ length: 51 }, (_, step) => (50 - step) / 50)
  const flattered = (answers, limit) =>
    acceptedAt(answers, cutoffs).findLast(({ errors }) => chanceOfSoFew(errors, limit) <= 0.05) ?? null
  expect(cutoffPromise(design, justOver, flattered).broken).toBeGreaterThan(0.06)
})

it("finds a cut-off where there is a clear one", () => {
  expect(cutoffPromise({ ...design, cases: 800, draws: 50 }, populations["a step"]).found).toBeGreaterThan(0.9)
})

it.each([1, 5])("needs 99 cases without an error to promise 3%%, with %d turns in each", (turns) => {
  const cutoff = (cases: number) =>
    makeReport(record(inCases(cases, [times(cases * turns, { V0: right(0.957) })]))).arms["candidate/V0"].advice?.cutoff
  expect([cutoff(98), cutoff(99)]).toEqual([undefined, 0.95])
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
