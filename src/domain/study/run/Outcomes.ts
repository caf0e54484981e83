import type { DataRow } from "../dataset/Dataset.js"
import type { Outcome, Row } from "../record/Row.js"
import { notAsked } from "../record/Row.js"
import type { Provenance } from "../record/Setup.js"
import { armName } from "../Variant.js"
import type { Plan, Round } from "./Plan.js"

/** The outcomes so far. It outlives a run that stops early, whose report is made from whatever it holds. */
export class Outcomes {
  readonly #byRound = new Map<Round, Map<DataRow, Outcome>>()
  readonly #cachedByDay = new Map<string, number>()

  get(round: Round, row: DataRow): Outcome | undefined {
    return this.#byRound.get(round)?.get(row)
  }

  /** `cachedOn` is the day on which an earlier run got this answer. */
  set(round: Round, row: DataRow, outcome: Outcome, cachedOn?: string): void {
    if (cachedOn !== undefined) this.#cachedByDay.set(cachedOn, (this.#cachedByDay.get(cachedOn) ?? 0) + 1)
    this.#byRound.set(round, (this.#byRound.get(round) ?? new Map()).set(row, outcome))
  }

  /** How many answers are from earlier runs, the oldest day first. */
  get cached(): Provenance["cached"] {
    return [...this.#cachedByDay].sort().map(([date, answers]) => ({ date, answers }))
  }
}

/** The report's rows: gold and outcomes, and none of the text. */
export const recordRows = ({ sides, data, anchor }: Plan, outcomes: Outcomes): ReadonlyArray<Row> => {
  const rounds = sides.flatMap((side) => side.rounds)
  const toRow = (source: Row["source"], row: DataRow): Row => {
    const arms: Record<string, Array<Outcome>> = {}
    for (const round of rounds) {
      if (round.source === source)
        arms[armName(round)] = [...(arms[armName(round)] ?? []), outcomes.get(round, row) ?? notAsked]
    }
    return {
      turn_id: row.turnId,
      case_id: row.caseId,
      source,
      has_previous_turn: row.previousTurn !== null,
      stratum: row.stratum,
      gold: row.gold,
      gold_source: row.goldSource,
      ...(row.goldCorrected && { gold_corrected: true }),
      ...(row.sketch !== undefined && { sketch: row.sketch }),
      arms,
    }
  }
  return [...data.rows.map((row) => toRow("data", row)), ...(anchor?.rows ?? []).map((row) => toRow("anchor", row))]
}
