/** What changed from one report's gated arm to another's, on the rows that both have. */

import { meanInterval } from "../../base/statistics/clustered.js"
import type { Interval } from "../../base/statistics/Proportion.js"
import { known, mean, sum } from "../../base/statistics/summaries.js"
import { pairsByCase } from "../figures/byCase.js"
import { accuracyInterval, isBroken, isFixed } from "../figures/Comparison.js"
import { countedAs, type GradedAnswer, isScored } from "../figures/GradedAnswer.js"
import type { Arm } from "../figures/GradedStudy.js"
import { type LabelChange, labelChanges } from "../figures/labels.js"
import { mapPairs, type Pairs, pairsWhere } from "../figures/Pairs.js"
import { costOf } from "../figures/usage.js"
import { limitOrDefault, type Setup } from "../record/Setup.js"
import type { Gate } from "../verdict/Gate.js"
import { accuracyGate, labelGate } from "../verdict/gates.js"

/** The mean of an amount for each row, and the 95% interval of its change. */
export interface MeanChange {
  readonly before: number
  readonly after: number
  readonly interval: Interval | null
}

export interface MovedLabel extends Omit<LabelChange, "pairs"> {
  readonly interval: Interval | null
}

/** Lists of rows are their `turn_id`s. */
export interface Change {
  /** The rows that are scored in both. */
  readonly n: number
  readonly onlyBefore: ReadonlyArray<string>
  readonly onlyAfter: ReadonlyArray<string>
  /** Rows that both have, and whose gold differs. Both arms are held to the later gold. */
  readonly goldChanged: ReadonlyArray<string>
  /** Rows whose gold differs because a label was renamed, split or merged. The earlier arm is right with either gold. */
  readonly relabelled: ReadonlyArray<string>
  /** Rows with gold that a run has no answer for. */
  readonly unansweredBefore: ReadonlyArray<string>
  readonly unansweredAfter: ReadonlyArray<string>
  readonly fixed: ReadonlyArray<string>
  readonly broken: ReadonlyArray<string>
  readonly accuracy: Gate
  readonly labelLoss: Gate
  /** The largest fall comes first. */
  readonly movedLabels: ReadonlyArray<MovedLabel>
  readonly costPerThousand: MeanChange | null
  readonly ms: MeanChange | null
}

type Amount = (answer: GradedAnswer) => number | null

const meanChange = (all: Pairs, ofAfter: Amount, ofBefore: Amount): MeanChange | null => {
  const pairs = pairsWhere(all, (answer, base) => ofAfter(answer) !== null && ofBefore(base) !== null)
  const [after, before] = [known(pairs.own, ofAfter), known(pairs.base, ofBefore)]
  if (sum(after) + sum(before) === 0) return null
  const cases = pairsByCase(pairs, (total, answer, base) => {
    total.count += (ofAfter(answer) ?? 0) - (ofBefore(base) ?? 0)
    total.of += 1
  })
  return { before: mean(before) ?? 0, after: mean(after) ?? 0, interval: meanInterval(cases) }
}

const thousandCalls =
  ({ price }: Arm): Amount =>
  (answer) => {
    const cost = costOf(answer, price)
    return cost === null ? null : cost * 1000
  }

const isAnswered = ({ grade }: GradedAnswer): boolean => grade.status === "answered" || grade.status === "refused"

const idOf = ({ row }: GradedAnswer): string => row.turn_id

/** A report's gated arm, and the study that it ran in. */
export interface Measured {
  readonly setup: Setup
  readonly arm: Arm
}

const lacks = ({ questions: [{ labels }] }: Setup, gold: string | null): boolean =>
  gold !== null && !labels.some((label) => String(label) === gold)

/** The gates are the later study's. One that is off there, as it is without an incumbent, has its default limit here. */
export const changeBetween = (first: Measured, second: Measured): Change => {
  const [before, after, { gates }] = [first.arm, second.arm, second.setup]
  const isRelabelled = (answer: GradedAnswer, base: GradedAnswer): boolean =>
    answer.row.gold !== base.row.gold &&
    answer.row.gold !== null &&
    base.row.gold !== null &&
    (lacks(first.setup, answer.row.gold) || lacks(second.setup, base.row.gold))
  const wasRight = (answer: GradedAnswer, base: GradedAnswer): boolean =>
    base.grade.label === answer.row.gold || (base.grade.label === base.row.gold && isRelabelled(answer, base))
  const earlier = new Map(before.answers.map((answer) => [idOf(answer), answer]))
  const laterIds = new Set(after.answers.map(idOf))
  const shared: Pairs = {
    own: after.answers.filter((answer) => earlier.has(idOf(answer))),
    base: after.answers.flatMap((answer) => earlier.get(idOf(answer)) ?? []),
  }
  // With no gold of its own, the earlier arm can't be judged on a label that it never had.
  const scored = pairsWhere(
    shared,
    (answer, base) =>
      isScored(answer) && isAnswered(base) && (base.row.gold !== null || !lacks(first.setup, answer.row.gold)),
  )
  const pairs: Pairs = {
    own: scored.own,
    base: mapPairs(scored, (answer, base) => countedAs({ ...base, row: answer.row }, wasRight(answer, base))),
  }
  const idsWhere = (among: Pairs, holds: typeof isFixed): ReadonlyArray<string> =>
    pairsWhere(among, holds).own.map(idOf)

  return {
    n: pairs.own.length,
    onlyBefore: [...earlier.keys()].filter((id) => !laterIds.has(id)),
    onlyAfter: [...laterIds].filter((id) => !earlier.has(id)),
    goldChanged: idsWhere(shared, (answer, base) => answer.row.gold !== base.row.gold && !isRelabelled(answer, base)),
    relabelled: idsWhere(shared, isRelabelled),
    unansweredBefore: idsWhere(shared, (answer, base) => answer.row.gold !== null && !isAnswered(base)),
    unansweredAfter: idsWhere(shared, (answer) => answer.row.gold !== null && !isAnswered(answer)),
    fixed: idsWhere(pairs, isFixed),
    broken: idsWhere(pairs, isBroken),
    accuracy: accuracyGate(after.name, pairs, limitOrDefault(gates, "accuracy_margin")),
    labelLoss: labelGate(after.name, pairs, limitOrDefault(gates, "label_loss")),
    movedLabels: labelChanges(pairs)
      .filter(({ difference }) => difference !== 0)
      .map(({ pairs, ...moved }) => ({ ...moved, interval: accuracyInterval(pairs)?.(1) ?? null })),
    costPerThousand: meanChange(pairs, thousandCalls(after), thousandCalls(before)),
    ms: meanChange(
      pairs,
      ({ ms }) => ms,
      ({ ms }) => ms,
    ),
  }
}

/** `unknown` where nothing is shown worse, but the later run has gaps or no row can be paired. */
export const standingOf = ({ accuracy, labelLoss, unansweredAfter, n }: Change): "worse" | "unknown" | "not-worse" => {
  if (accuracy.holds === false || labelLoss.holds === false) return "worse"
  return n === 0 || unansweredAfter.length > 0 ? "unknown" : "not-worse"
}
