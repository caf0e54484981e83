import { betaQuantile } from "./beta.js"

/** A two-sided 95% interval. */
export interface Interval {
  readonly low: number
  readonly high: number
}

/** `count` out of `of`, as a share with its interval. */
export interface Proportion extends Interval {
  readonly value: number
  readonly count: number
  readonly of: number
}

/** Clopper and Pearson's interval. It keeps its 95% near 0 and 1 too, where the gates lie. */
export const exactInterval = (count: number, of: number): Interval => ({
  low: count <= 0 ? 0 : betaQuantile(0.025, count, of - count + 1),
  high: count >= of ? 1 : betaQuantile(0.975, count + 1, of - count),
})

/** Null for a zero denominator: no figure is not a figure of zero. */
export const proportion = (count: number, of: number): Proportion | null =>
  of === 0 ? null : { value: count / of, count, of, ...exactInterval(count, of) }

/** `a − b` without binary noise, so that 0.93 − 0.9 is on a limit of 0.03 and not just past it. */
export const difference = (a: number, b: number): number => Math.round((a - b) * 1e12) / 1e12 || 0
