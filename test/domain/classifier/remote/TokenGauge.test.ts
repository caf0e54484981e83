import { expect, it } from "@effect/vitest"
import * as FastCheck from "effect/FastCheck"
import { sizeOf, TokenGauge } from "../../../../src/domain/classifier/remote/TokenGauge.js"

const text = FastCheck.tuple(FastCheck.integer({ min: 1, max: 3000 }), FastCheck.nat(3000))
const sized = ([english, chinese]) => sizeOf("a".repeat(english) + "字".repeat(chinese))

it.prop(
  "no request is under-reserved, whatever was seen before and however dense the server finds Chinese",
  [FastCheck.array(text), text, FastCheck.nat(300), FastCheck.constantFrom(0.6, 1, 2, 3)],
  ([seen, next, fixed, perCharacter]) => {
    const counted = ([english, chinese]) => Math.floor(fixed + english / 4 + perCharacter * chinese)
    const gauge = new TokenGauge()
    for (const one of seen) gauge.learn(sized(one), counted(one))
    expect(gauge.reserve(sized(next))).toBeGreaterThanOrEqual(counted(next))
  },
)

it("a request like many before it is reserved at their count", () => {
  const gauge = new TokenGauge()
  for (let count = 0; count < 500; count++) gauge.learn(sized([1000, 0]), 400)
  expect(gauge.reserve(sized([1000, 0]))).toBe(400)
})
