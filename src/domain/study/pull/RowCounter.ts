import { cellAt, cellText, isBlank } from "../../tables/cells.js"
import type { Cells } from "../../tables/Table.js"
import { RepeatCounter } from "./RepeatCounter.js"

export interface Counts {
  readonly rows: number
  readonly withPrevious: number
  /** By stratum, most rows first. Empty where no column holds strata. */
  readonly strata: ReadonlyArray<readonly [stratum: string, rows: number]>
  readonly gold: { readonly carried: number; readonly new: number; readonly missing: number }
  /** Rows whose `turn_id` an earlier row has too. */
  readonly repeatedIds: number
}

/** A column with more values than this holds no strata, and must not fill the memory. */
const mostStrata = 100

/** Counts rows as they pass. They are under our names for their columns. */
export class RowCounter {
  readonly #turns = new RepeatCounter()
  readonly #cases = new RepeatCounter()
  readonly #strata = new Map<string, number>()
  readonly #gold = { carried: 0, new: 0, missing: 0 }
  #broughtPrevious = 0

  constructor(readonly strataColumn: string | undefined) {}

  add(cells: Cells, gold: keyof Counts["gold"]): void {
    this.#gold[gold]++
    this.#turns.add(cellText(cells.turn_id))
    const brought = [
      cells.previous_turn,
      cells.previous_user_message,
      cells.previous_assistant_message,
      cells.previous_turn_id,
    ]
    if (brought.some((cell) => cell !== undefined)) this.#broughtPrevious += brought.every(isBlank) ? 0 : 1
    else if (!isBlank(cells.case_id)) this.#cases.add(cellText(cells.case_id))
    if (this.strataColumn !== undefined) {
      const named = cellText(cellAt(cells, this.strataColumn)) || "(none)"
      const stratum = this.#strata.has(named) || this.#strata.size < mostStrata ? named : "(others)"
      this.#strata.set(stratum, (this.#strata.get(stratum) ?? 0) + 1)
    }
  }

  counts(): Counts {
    return {
      rows: this.#gold.carried + this.#gold.new + this.#gold.missing,
      // Of rows that bring no previous turn, all but one in each case will find theirs in the file.
      withPrevious: this.#broughtPrevious + this.#cases.repeats(),
      strata: [...this.#strata].sort(([, a], [, b]) => b - a),
      gold: { ...this.#gold },
      repeatedIds: this.#turns.repeats(),
    }
  }
}
