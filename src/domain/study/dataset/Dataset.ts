import type { Dictionary } from "../../base/schema/Dictionary.js"
import type { Localised } from "../../base/text/Language.js"
import type { Label } from "../../classifier/Question.js"
import type { Cells } from "../../tables/Table.js"
import type { Turn } from "../../tables/Turn.js"

/** One turn of a data file, checked. It doesn't hold its own reply, so nothing made from it can give that away. */
export interface DataRow {
  readonly turnId: string
  readonly caseId: string
  /** The study's `state` columns, in its order. */
  readonly state: Cells
  /** Null on a case's first turn. */
  readonly previousTurn: Turn | null
  /** The row of the previous turn, where that turn is itself a row. */
  readonly previous: DataRow | undefined
  /** By question, for those that have gold. */
  readonly gold: Dictionary<Label>
  readonly goldSource: string | null
  /** Its gold was changed with the arms' answers in view. */
  readonly goldCorrected: boolean
  readonly stratum: string | null
  readonly sketch: string | undefined
  /** The cells that a `column` backend reads. */
  readonly logged: Cells
}

export interface Dataset {
  /** Case by case, and every row after its `previous`. The file's own order plays no part. */
  readonly rows: ReadonlyArray<DataRow>
  readonly warnings: ReadonlyArray<Localised>
}

/** A file of rows, and what it is for. */
export interface Source {
  readonly file: string
  /** Only the study's own data must have its strata. */
  readonly purpose: "data" | "anchor" | "train"
  /** Columns to keep in `logged`. */
  readonly logged?: ReadonlyArray<string>
}

export const maxRows = 1_000_000
