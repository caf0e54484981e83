import { expect, it } from "@effect/vitest"
import * as FastCheck from "effect/FastCheck"
import { cascadeThreshold, rulesThreshold } from "../../../../src/domain/router/routing/threshold.js"

const row = FastCheck.record({ layer: FastCheck.constantFrom(1, 2, 2, 3), corrected: FastCheck.boolean() })
const window = FastCheck.array(row, { maxLength: 80, size: "max" })

it.prop(
  "the rules' threshold is 0.5 just where over 30% of the newest 50 rows' layer 2 was corrected",
  [window],
  ([rows]) => {
    const local = rows.slice(-50).filter(({ layer }) => layer === 2)
    const isOver = rows.length >= 10 && 10 * local.filter(({ corrected }) => corrected).length > 3 * local.length
    expect(rulesThreshold(rows)).toBe(isOver ? 0.5 : 0.7)
  },
)

it.prop(
  "a correction never raises the rules' threshold, nor lowers the model's",
  [window, FastCheck.nat(79)],
  ([rows, at]) => {
    const corrected = rows.map((one, index) => (index === at ? { ...one, corrected: true } : one))
    expect(rulesThreshold(corrected)).toBeLessThanOrEqual(rulesThreshold(rows))
    expect(cascadeThreshold(0.8, corrected)).toBeGreaterThanOrEqual(cascadeThreshold(0.8, rows))
    expect(cascadeThreshold(0.8, corrected)).toBeLessThan(1)
  },
)

it.prop("rows of any shape leave the default", [FastCheck.array(FastCheck.jsonValue())], ([rows]) => {
  expect([rulesThreshold(rows), cascadeThreshold(0.8, rows)]).toEqual([0.7, 0.8])
})

it.each([
  [1, 0.8],
  [2, 0.9],
  [4, 0.95],
])("%i corrections in 10 put the model's threshold at %f", (corrections, threshold) => {
  const rows = Array.from({ length: 10 }, (_, index) => ({ layer: 2, corrected: index < corrections }))
  expect(cascadeThreshold(0.8, rows)).toBeCloseTo(threshold)
})
