import * as Predicate from "effect/Predicate"

/** How many of the newest decisions a window holds. */
export const windowSize = 50
const fewestRows = 10

/** Layer 1 is a tag, 2 the rules or the embedded model, 3 the remote layer. */
export const localLayer = 2

/** The share of local decisions that were corrected; 0 until there are ten rows. Other tools write rows too. */
const correctionRate = (window: ReadonlyArray<unknown>): number => {
  const recent = window.slice(-windowSize)
  const local = recent.filter(Predicate.isRecord).filter((row) => row.layer === localLayer)
  if (recent.length < fewestRows || local.length === 0) return 0
  return local.filter((row) => row.corrected === true).length / local.length
}

/** Corrections lower the rules' threshold, so often-corrected rules are trusted more. That is as specified. */
export const rulesThreshold = (window: ReadonlyArray<unknown>): number => (correctionRate(window) > 0.3 ? 0.5 : 0.7)

/**
 * Corrections raise the model's threshold: past 10% half of the way to certainty, past 30% three quarters. Never all
 * of it, or no new decision could mend the record.
 */
export const cascadeThreshold = (base: number, window: ReadonlyArray<unknown>): number => {
  const rate = correctionRate(window)
  if (rate <= 0.1) return base
  return base + (1 - base) * (rate > 0.3 ? 0.75 : 0.5)
}

/** A threshold as typed in a variable, or undefined where it is no number from 0 to 1. */
export const parseThreshold = (text: string | undefined): number | undefined => {
  const value = text?.trim() ? Number(text) : Number.NaN
  return value >= 0 && value <= 1 ? value : undefined
}
