/**
 * The plots are SVG whose coordinates are percentages. They fill any width, from a phone to a page, while their text
 * and dots keep their size, and they need no script.
 */
export interface Scale {
  readonly from: number
  readonly to: number
  readonly ticks: ReadonlyArray<number>
}

/** A scale with round ends that holds all the values, in about `steps` steps. */
export const scaleOver = (values: ReadonlyArray<number>, steps: number, leastSpan: number): Scale => {
  const low = Math.min(...values)
  const high = Math.max(...values)
  const rough = Math.max(high - low, leastSpan) / steps
  const unit = 10 ** Math.floor(Math.log10(rough))
  const step = unit * ([1, 2, 5].find((times) => times * unit >= rough * 0.999) ?? 10)
  const last = Math.max(1, Math.ceil(high / step - 1e-9))
  const first = Math.min(last - 1, Math.floor(low / step + 1e-9))
  const ticks = Array.from({ length: last - first + 1 }, (_, index) => Number(((first + index) * step).toPrecision(12)))
  return { from: first * step, to: last * step, ticks }
}

export const unitScale: Scale = { from: 0, to: 1, ticks: [0, 0.25, 0.5, 0.75, 1] }

/** From 0 to 100 along the scale. A value beyond an end stays at that end. */
export const along = ({ from, to }: Scale, value: number): number =>
  Number((Math.min(1, Math.max(0, (value - from) / (to - from))) * 100).toFixed(2))
