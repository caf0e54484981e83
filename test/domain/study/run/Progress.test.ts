import { expect, it } from "vitest"
import { notStarted, progressLine } from "../../../../src/domain/study/run/Progress.js"

const halfWay = { total: 4000, done: 2000, answered: 198, failed: 2, cost: 0.0123 }

it("reckons the rate and the time left from real calls alone", () => {
  expect(progressLine(halfWay, 20, 80)).toBe("██████████░░░░░░░░░░ 2,000/4,000  10.0/s  $0.0123  3 min left  2 failed")
})

it("guesses no time before the first call, and gives up the bar in a narrow terminal", () => {
  expect(progressLine(notStarted(10), 0, 20)).toBe("0/10  0.0/s")
})
