import type { DataRow } from "../dataset/Dataset.js"
import type { Outcome, Row } from "../record/Row.js"
import { notAsked } from "../record/Row.js"
import { armName } from "../Variant.js"
import type { Pass, Plan } from "./Plan.js"

/** The outcomes so far. It outlives a run that stops early, whose report is made from whatever it holds. */
export class Ledger {
  readonly #outcomes = new Map<Pass, Map<DataRow, Outcome>>()

  get(pass: Pass, row: DataRow): Outcome | undefined {
    return this.#outcomes.get(pass)?.get(row)
  }

  set(pass: Pass, row: DataRow, outcome: Outcome): void {
    this.#outcomes.set(pass, (this.#outcomes.get(pass) ?? new Map()).set(row, outcome))
  }
}

/** The report's rows: gold and outcomes, and none of the text. */
export const recordRows = ({ sides, data, anchor }: Plan, ledger: Ledger): ReadonlyArray<Row> => {
  const passes = sides.flatMap((side) => side.passes)
  const toRow = (source: Row["source"], row: DataRow): Row => {
    const arms: Record<string, Array<Outcome>> = {}
    for (const pass of passes) {
      if (pass.source === source)
        arms[armName(pass)] = [...(arms[armName(pass)] ?? []), ledger.get(pass, row) ?? notAsked]
    }
    return {
      turn_id: row.turnId,
      case_id: row.caseId,
      source,
      has_previous_turn: row.previousTurn !== null,
      stratum: row.stratum,
      gold: row.gold,
      gold_source: row.goldSource,
      ...(row.sketch !== undefined && { sketch: row.sketch }),
      arms,
    }
  }
  return [...data.rows.map((row) => toRow("data", row)), ...(anchor?.rows ?? []).map((row) => toRow("anchor", row))]
}
