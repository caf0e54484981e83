export const count = (value: number): string => Math.round(value).toLocaleString("en")

/** A study often costs less than a cent, so small sums keep four places. */
export const dollars = (value: number): string => `$${value.toFixed(value > 0 && value < 1 ? 4 : 2)}`

export const span = (seconds: number): string => {
  if (seconds < 90) return `${Math.ceil(seconds)} s`
  return seconds < 90 * 60 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`
}
