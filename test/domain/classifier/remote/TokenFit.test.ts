import { expect, it } from "@effect/vitest"
import * as FastCheck from "effect/FastCheck"
import { expectedCount, noCounts, withCount } from "../../../../src/domain/classifier/remote/TokenFit.js"

const size = FastCheck.integer({ min: 1, max: 30_000 })

it.prop(
  "a server with a fixed part is never underrated, and is met exactly among the sizes seen",
  [FastCheck.array(size, { minLength: 1 }), size, FastCheck.nat(500), FastCheck.integer({ min: 1, max: 3 })],
  ([seen, next, fixed, rate]) => {
    const counted = (estimated: number) => fixed + rate * estimated
    const fit = seen.reduce((before, estimated) => withCount(before, estimated, counted(estimated)), noCounts)
    expect(expectedCount(fit, next)).toBeGreaterThanOrEqual(counted(next))
    expect(seen.map((estimated) => expectedCount(fit, estimated))).toEqual(seen.map(counted))
  },
)
