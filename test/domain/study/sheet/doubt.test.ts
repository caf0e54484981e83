import { expect, it } from "vitest"
import { doubtOf } from "../../../../src/domain/study/sheet/doubt.js"

const said = (label: string, confidence: number | null) => ({ label, confidence })

it("ranks gold by how surely the arms agree against it", () => {
  const mostDoubtfulFirst = [
    [said("b", 0.99), said("b", 0.95)],
    [said("b", 0.99), said("b", null)],
    [said("b", 0.99), said("c", 0.99)],
    [said("b", 0.4), said("b", 0.4)],
    [said("b", 0.6), said("a", 0.9)],
    [said("a", 0.6), said("a", 0.9)],
  ].map((answers) => doubtOf("a", answers))
  expect(mostDoubtfulFirst).toEqual(mostDoubtfulFirst.toSorted((a, b) => b - a))
  expect(new Set(mostDoubtfulFirst).size).toBe(6)
})

it("takes off the probability left for the gold, unless a rule replaced the answer", () => {
  const answer = { ...said("b", 0.75), probabilities: { a: 0.125, b: 0.75, c: 0.125 } }
  expect(doubtOf("a", [answer])).toBe(0.875)
  expect(doubtOf("a", [{ ...answer, replaced: { by: "carrying", ...said("c", 0.5) } }])).toBe(0.75)
})

it("doubts a gold that was ruled out more than one that came second to a sure answer", () => {
  const ruledOut = { ...said("b", 0.5), probabilities: { b: 0.5, c: 0.5 } }
  const second = { ...said("b", 0.9), probabilities: { a: 0.1, b: 0.9 } }
  expect(doubtOf("a", [ruledOut])).toBeGreaterThan(doubtOf("a", [second]))
})
