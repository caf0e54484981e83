/** Figures as both languages write them. A missing one is a dash, never a zero. */
import type { Interval, Proportion } from "../../statistics/Proportion.js"

export const none = "–"

const orNone =
  <A>(show: (value: A) => string) =>
  (value: A | null | undefined): string =>
    value === null || value === undefined ? none : show(value)

const signed = (share: number, decimals: number): string => {
  const size = Math.abs(share * 100).toFixed(decimals)
  return `${Number(size) === 0 ? "" : share < 0 ? "−" : "+"}${size}`
}

export const whole = orNone<number>((value) => String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ","))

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
  [1, 2, 3, 4].find((decimals) => value === limit || percent(value, decimals) !== percent(limit, decimals)) ?? 5

export const percentRange = orNone<Interval>(({ low, high }) => `${(low * 100).toFixed(1)}–${percent(high)}`)

export const pointsRange = orNone<Interval>(({ low, high }) => `${signed(low, 1)} … ${points(high)}`)

export const fraction = orNone<Proportion>(({ count, of }) => `${whole(count)}/${whole(of)}`)

export const withCounts = orNone<Proportion>((share) => `${percent(share.value)} (${fraction(share)})`)

export const withRange = orNone<Proportion>((share) => `${percent(share.value)} (${percentRange(share)})`)

export const decimal = (value: number | null | undefined, decimals: number): string =>
  orNone<number>((known) => known.toFixed(decimals))(value)

export const milliseconds = orNone<number>((ms) => `${ms < 10 ? Number(ms.toPrecision(2)) : whole(ms)} ms`)

export const seconds = orNone<number>((ms) => `${ms < 100_000 ? (ms / 1000).toFixed(1) : whole(ms / 1000)} s`)

export const dollars = orNone<number>((usd) => `$${usd >= 1 ? usd.toFixed(2) : Number(usd.toPrecision(3))}`)
