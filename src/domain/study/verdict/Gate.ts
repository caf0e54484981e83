import type { GrowingInterval } from "../../base/statistics/clustered.js"
import { difference, type Interval, type Proportion } from "../../base/statistics/Proportion.js"
import type { ArmName } from "../Variant.js"

export type Bound = "at-most" | "at-least" | "below"

/** The conditions of passing, by their keys under `gates`. `focus` is the one on V2 against V0. */
export const gateNames = [
  "high_confidence_error",
  "low_confidence_recall",
  "accuracy_margin",
  "label_loss",
  "focus",
] as const
export type GateName = (typeof gateNames)[number]

/** A label whose recall is under the incumbent's by more than the limit. `lost` is false where that may be chance. */
export interface FallenLabel {
  readonly label: string
  readonly own: Proportion
  readonly base: Proportion
  readonly lost: boolean
}

/** One condition of passing, with its figure. */
export interface Gate {
  readonly name: GateName
  readonly arm: ArmName
  /** `own`'s share or, where the gate compares two arms, `own`'s less `base`'s. */
  readonly value: number | null
  readonly bound: Bound
  readonly limit: number
  readonly interval: Interval | null
  /** Null where the gate can't be judged for want of a figure. */
  readonly holds: boolean | null
  /** How many times the rows would put the result beyond chance: 1 where it is, and null where no number would. */
  readonly growth_to_settle: number | null
  readonly own: Proportion | null
  readonly base: Proportion | null
  /** Of the label gate: the label that its figure is about, and all that fell past the limit. */
  readonly label?: string
  readonly fallen?: ReadonlyArray<FallenLabel>
}

/** More rows could turn this gate's result. */
export const isOpen = (gate: Gate): boolean => gate.holds !== null && gate.growth_to_settle !== 1

type Limit = Pick<Gate, "bound" | "limit">

/** A figure exactly on its limit is within it, unless it has to be below. */
const within = (value: number, { bound, limit }: Limit): boolean => {
  const over = difference(value, limit)
  return { "at-most": over <= 0, "at-least": over >= 0, below: over < 0 }[bound]
}

/** Past this many times the rows, a figure is for all practical purposes on its limit. */
const maxGrowth = 200

/** Finds, to within 2%, how many times the rows would put the whole interval on one side of the limit. */
export const growthToClear = (interval: GrowingInterval, limit: Limit): number | null => {
  const clears = (times: number): boolean => {
    const { low, high } = interval(times)
    return within(low, limit) === within(high, limit)
  }
  if (clears(1)) return 1
  if (!clears(maxGrowth)) return null
  let [tooFew, enough] = [1, maxGrowth]
  while (enough > tooFew * 1.02) {
    const middle = Math.sqrt(tooFew * enough)
    if (clears(middle)) enough = middle
    else tooFew = middle
  }
  return Math.ceil(enough * 1000) / 1000
}

/** Holds a figure and its interval against a limit. */
export const judge = (
  gate: Omit<Gate, "interval" | "holds" | "growth_to_settle">,
  interval: GrowingInterval | null,
): Gate =>
  gate.value === null || interval === null
    ? { ...gate, interval: null, holds: null, growth_to_settle: null }
    : {
        ...gate,
        interval: interval(1),
        holds: within(gate.value, gate),
        growth_to_settle: growthToClear(interval, gate),
      }

/** The least of the growths that are known. */
export const leastGrowth = (growths: ReadonlyArray<number | null>): number | null => {
  const known = growths.filter((growth) => growth !== null)
  return known.length > 0 ? Math.min(...known) : null
}
