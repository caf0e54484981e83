import { exactInterval, type Interval } from "../../base/statistics/Proportion.js"
import { type Gate, within } from "./Gate.js"

const spans = (interval: Interval, gate: Gate): boolean => within(interval.low, gate) !== within(interval.high, gate)

/** The gate's interval lies on both sides of its limit, or there are too few cases to give it one. */
export const straddles = (gate: Gate): boolean =>
  gate.value !== null && (gate.interval === null || spans(gate.interval, gate))

/** Past this many times the rows, a figure is for all practical purposes on its limit. */
const maxGrowth = 10_000

/** The interval that the same figure would have with `growth` times the rows. */
const grown = (gate: Gate, value: number, { low, high }: Interval, growth: number): Interval =>
  gate.own !== null && gate.base === null
    ? exactInterval(gate.own.count * growth, gate.own.of * growth)
    : { low: value - (value - low) / Math.sqrt(growth), high: value + (high - value) / Math.sqrt(growth) }

const roundUp = (rows: number): number => {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(rows)) - 1)
  return Math.ceil(rows / unit) * unit
}

/** About how many scored rows in all would clear a straddled limit if the figure stayed. Null where none would. */
export const rowsToSettle = (gate: Gate, rows: number): number | null => {
  const { value, interval } = gate
  if (value === null || interval === null) return null
  for (let growth = 1.02; growth < maxGrowth; growth *= 1.02) {
    if (!spans(grown(gate, value, interval, growth), gate)) return roundUp(rows * growth)
  }
  return null
}
