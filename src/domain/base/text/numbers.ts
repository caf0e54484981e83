/** Figures as both languages write them. A missing one is a dash, never a zero. */
import type { Interval, Proportion } from "../statistics/Proportion.js"

export const none = "–"

type Shows<A> = (value: A | null | undefined) => string

const orNone =
  <A>(show: (value: A) => string): Shows<A> =>
  (value) =>
    value === null || value === undefined ? none : show(value)

const signed = (share: number, decimals: number): string => {
  const size = Math.abs(share * 100).toFixed(decimals)
  return `${Number(size) === 0 ? "" : share < 0 ? "−" : "+"}${size}`
}

export const whole: Shows<number> = orNone((value) => String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ","))

export const percent = (share: number | null | undefined, decimals = 1): string =>
  orNone<number>((value) => `${(value * 100).toFixed(decimals)}%`)(share)

/** A difference of two shares, in percentage points. */
export const points = (share: number | null | undefined, decimals = 1): string =>
  orNone<number>((value) => `${signed(value, decimals)} pp`)(share)

/** The decimals that a user's own share needs, as a percentage: none for 0.03, one for 0.025. */
export const decimalsOf = (share: number): number => String(Number((share * 100).toFixed(6))).split(".")[1]?.length ?? 0

export const setPercent = (share: number): string => percent(share, decimalsOf(share))

/** Enough decimals that a figure just past its limit isn't shown as on it. */
export const decimalsBeside = (value: number, limit: number): number =>
  [1, 2, 3, 4].find((decimals) => value === limit || signed(value, decimals) !== signed(limit, decimals)) ?? 5

export const percentRange: Shows<Interval> = orNone(({ low, high }) => `${(low * 100).toFixed(1)}–${percent(high)}`)

export const pointsRange: Shows<Interval> = orNone(({ low, high }) => `${signed(low, 1)} … ${points(high)}`)

export const fraction: Shows<Proportion> = orNone(({ count, of }) => `${whole(count)}/${whole(of)}`)

export const withCounts: Shows<Proportion> = orNone((share) => `${percent(share.value)} (${fraction(share)})`)

export const withRange: Shows<Proportion> = orNone((share) => `${percent(share.value)} (${percentRange(share)})`)

export const decimal = (value: number | null | undefined, decimals: number): string =>
  orNone<number>((known) => known.toFixed(decimals))(value)

export const milliseconds: Shows<number> = orNone((ms) => `${ms < 10 ? Number(ms.toPrecision(2)) : whole(ms)} ms`)

export const seconds: Shows<number> = orNone((ms) => `${ms < 100_000 ? (ms / 1000).toFixed(1) : whole(ms / 1000)} s`)

/** Under a dollar, three figures, so that a column of them lines up. */
export const dollars: Shows<number> = orNone(
  (usd) => `$${usd === 0 ? 0 : usd >= 1 ? usd.toFixed(2) : usd.toFixed(Math.min(20, 2 - Math.floor(Math.log10(usd))))}`,
)
