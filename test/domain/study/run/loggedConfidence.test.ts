import { expect, it } from "vitest"
import { confidenceReader } from "../../../../src/domain/study/run/loggedConfidence.js"

it.each([
  { column: "shares", cells: [0.97, "0,3", "1", 0, ".5", "1e-3"], read: [0.97, 0.3, 1, 0, 0.5, 0.001] },
  { column: "percentages", cells: [97, "30", 100, 1, 0], read: [0.97, 0.3, 1, 0.01, 0] },
  { column: "percentages with decimals", cells: [97.5, 30, 0.5], read: [0.975, 0.3, 0.005] },
  { column: "signs", cells: ["95%", "95 %", "９５％", "0.5%", 0.9], read: [0.95, 0.95, 0.95, 0.005, 0.9] },
  { column: "shares and a stray percentage", cells: [0.97, 0.3, 1, 95], read: [0.97, 0.3, 1, 0.95] },
  { column: "percentages and a stray share", cells: [97, 30, 0.95], read: [0.97, 0.3, 0.95] },
  { column: "a float past 1", cells: [0.9, 1.0000000000000002, 1.2], read: [0.9, 1, null] },
  { column: "no numbers", cells: ["", null, "high", "%", -1, 101, "0x1"], read: Array(7).fill(null) },
])("reads a column of $column", ({ cells, read }) => {
  expect(cells.map(confidenceReader(cells))).toEqual(read)
})
