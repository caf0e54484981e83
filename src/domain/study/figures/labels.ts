/** Figures for each label of the first question. */

import type { Dictionary } from "../../base/schema/Dictionary.js"
import { difference, type Proportion } from "../../base/statistics/Proportion.js"
import { logChanceBound, signFlipChance } from "../../base/statistics/signFlip.js"
import { byText, groups, mean } from "../../base/statistics/summaries.js"
import { accuracyOf } from "./byCase.js"
import { accuracyDifference, changesByCase, lossesIn } from "./Comparison.js"
import type { Cell } from "./confusion.js"
import type { Pairs } from "./Pairs.js"

export interface LabelFigures {
  readonly precision: number
  readonly recall: number
  readonly f1: number
  /** Scored rows with this gold. */
  readonly support: number
}

/** Covers each label that is some row's gold or answer. As in scikit-learn, a share of no rows is 0. */
export const byLabel = (confusion: ReadonlyArray<Cell>): Dictionary<LabelFigures> => {
  const counts = new Map<string, { right: number; answered: number; support: number }>()
  const add = (label: string, field: "right" | "answered" | "support", count: number): void => {
    const before = counts.get(label) ?? { right: 0, answered: 0, support: 0 }
    counts.set(label, { ...before, [field]: before[field] + count })
  }
  for (const { gold, predicted, count } of confusion) {
    add(gold, "support", count)
    if (predicted !== null) add(predicted, "answered", count)
    if (predicted === gold) add(gold, "right", count)
  }
  return Object.fromEntries(
    [...counts]
      .sort(([a], [b]) => byText(a, b))
      .map(([label, { right, answered, support }]) => [
        label,
        {
          precision: right / answered || 0,
          recall: right / support || 0,
          f1: (2 * right) / (answered + support),
          support,
        },
      ]),
  )
}

export const macroF1 = (labels: Dictionary<LabelFigures>): number | null =>
  mean(Object.values(labels).map(({ f1 }) => f1))

/** The label gate looks only at labels with this many scored rows. */
export const minLabelRows = 10

/** How one label's recall moves from the base arm to the other. */
export interface LabelChange {
  readonly label: string
  readonly own: Proportion
  readonly base: Proportion
  readonly difference: number
  readonly pairs: Pairs
}

/** The largest fall comes first. */
export const labelChanges = (all: Pairs): ReadonlyArray<LabelChange> => {
  const ofBase = new Map(groups(all.base, ({ row }) => row.gold))
  return groups(all.own, ({ row }) => row.gold)
    .flatMap(([label, answers]) => {
      const pairs = { own: answers, base: ofBase.get(label) ?? [] }
      const [own, base] = [accuracyOf(pairs.own), accuracyOf(pairs.base)]
      return own && base ? { label, own, base, difference: accuracyDifference(pairs) ?? 0, pairs } : []
    })
    .sort((a, b) => a.difference - b.difference)
}

/** A label whose recall fell by more than the limit. */
export interface LabelFall extends LabelChange {
  /** The fall is too large for chance. */
  readonly lost: boolean
  /** About how many times the rows would show that it is. */
  readonly growthToShow: number
}

/**
 * Finds the labels that fall by more than `limit`, and tests each fall with whole cases as the units. The labels share
 * one 5% risk (Bonferroni), or of 150 equally good ones some would be lost by luck.
 */
export const labelFalls = (changes: ReadonlyArray<LabelChange>, limit: number): ReadonlyArray<LabelFall> => {
  const tested = changes.filter(({ own }) => own.of >= minLabelRows)
  const level = 0.05 / tested.length
  return tested
    .filter((change) => difference(change.difference, -limit) < 0)
    .map((change) => {
      const losses = lossesIn(changesByCase(change.pairs))
      const lost = signFlipChance(losses) <= level
      return { ...change, lost, growthToShow: lost ? 1 : Math.log(level) / logChanceBound(losses) }
    })
}
