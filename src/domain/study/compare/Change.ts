/** What changed from one report's gated arm to another's, on the rows that both have. */
import { meanInterval } from "../../base/statistics/clustered.js"
import type { Interval } from "../../base/statistics/Proportion.js"
import { known, mean, sum } from "../../base/statistics/summaries.js"
import { pairsByCase } from "../figures/byCase.js"
import { accuracyInterval } from "../figures/Comparison.js"
import { isRight, isScored, type Mark } from "../figures/GradedAnswer.js"
import type { Arm, Pairs } from "../figures/GradedStudy.js"
import { type LabelChange, labelChanges } from "../figures/labels.js"
import { costOf } from "../figures/usage.js"
import { type Gates, limitOrDefault } from "../record/Setup.js"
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

type Amount = (mark: Mark) => number | null

const meanChange = (all: Pairs, ofAfter: Amount, ofBefore: Amount): MeanChange | null => {
  const pairs = all.filter(([mark, base]) => ofAfter(mark) !== null && ofBefore(base) !== null)
  const [after, before] = [known(pairs, ([mark]) => ofAfter(mark)), known(pairs, ([, base]) => ofBefore(base))]
  if (sum(after) + sum(before) === 0) return null
  const cases = pairsByCase(pairs, (total, mark, base) => {
    total.count += (ofAfter(mark) ?? 0) - (ofBefore(base) ?? 0)
    total.of += 1
  })
  return { before: mean(before) ?? 0, after: mean(after) ?? 0, interval: meanInterval(cases) }
}

const thousandCalls =
  ({ price }: Arm): Amount =>
  (mark) => {
    const cost = costOf(mark, price)
    return cost === null ? null : cost * 1000
  }

const isAnswered = ({ grade }: Mark): boolean => grade.status === "answered" || grade.status === "refused"

const idOf = ({ row }: Mark): string => row.turn_id

/** `gates` are the later study's. One that is off there, as it is without an incumbent, has its default limit here. */
export const changeBetween = (before: Arm, after: Arm, gates: Gates): Change => {
  const earlier = new Map(before.marks.map((mark) => [idOf(mark), mark]))
  const laterIds = new Set(after.marks.map(idOf))
  const shared: Pairs = after.marks.flatMap((mark) => {
    const base = earlier.get(idOf(mark))
    return base ? [[mark, base] as const] : []
  })
  const pairs: Pairs = shared
    .filter(([mark, base]) => isScored(mark) && isAnswered(base))
    .map(([mark, base]) => [mark, base.countedAs(base.grade.label === mark.row.gold)])
  const idsWhere = (among: Pairs, holds: (mark: Mark, base: Mark) => boolean): ReadonlyArray<string> =>
    among.filter(([mark, base]) => holds(mark, base)).map(([mark]) => idOf(mark))

  return {
    n: pairs.length,
    onlyBefore: [...earlier.keys()].filter((id) => !laterIds.has(id)),
    onlyAfter: [...laterIds].filter((id) => !earlier.has(id)),
    goldChanged: idsWhere(shared, (mark, base) => mark.row.gold !== base.row.gold),
    unansweredBefore: idsWhere(shared, (mark, base) => mark.row.gold !== null && !isAnswered(base)),
    unansweredAfter: idsWhere(shared, (mark) => mark.row.gold !== null && !isAnswered(mark)),
    fixed: idsWhere(pairs, (mark, base) => isRight(mark) && !isRight(base)),
    broken: idsWhere(pairs, (mark, base) => !isRight(mark) && isRight(base)),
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
