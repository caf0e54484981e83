/**
 * What a server counts for a request, as a line through its counts so far against our estimates. One ratio won't do:
 * a server adds a fixed part to each request, which is most of a short one.
 */
import { clamp } from "effect/Number"

/** Sums over the requests, with `x` an estimate and `y` the server's count. */
export interface TokenFit {
  readonly n: number
  readonly x: number
  readonly y: number
  readonly xx: number
  readonly xy: number
  readonly shortest: number
  readonly longest: number
}

export const noCounts: TokenFit = { n: 0, x: 0, y: 0, xx: 0, xy: 0, shortest: Number.POSITIVE_INFINITY, longest: 0 }

export const withCount = (fit: TokenFit, estimated: number, counted: number): TokenFit => ({
  n: fit.n + 1,
  x: fit.x + estimated,
  y: fit.y + counted,
  xx: fit.xx + estimated * estimated,
  xy: fit.xy + estimated * counted,
  shortest: Math.min(fit.shortest, estimated),
  longest: Math.max(fit.longest, estimated),
})

/** Past the sizes seen it errs high: a shorter request costs no less, and a longer one more in proportion. */
export const expectedCount = ({ n, x, y, xx, xy, shortest, longest }: TokenFit, estimated: number): number => {
  if (n === 0) return estimated
  const slope = shortest === longest ? 0 : (n * xy - x * y) / (n * xx - x * x)
  const onLine = y / n + slope * (clamp(estimated, { minimum: shortest, maximum: longest }) - x / n)
  return Math.max(1, Math.round(onLine * Math.max(1, estimated / longest)))
}
