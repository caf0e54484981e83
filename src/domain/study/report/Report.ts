import type { Dictionary } from "../../base/schema/Dictionary.js"
import type { Anchor } from "../figures/Anchor.js"
import type { ArmFigures } from "../figures/ArmFigures.js"
import type { Comparison } from "../figures/Comparison.js"
import type { ErrorClass } from "../figures/confusion.js"
import type { Usage } from "../figures/usage.js"
import type { Setup } from "../record/Setup.js"
import type { ArmName } from "../Variant.js"
import type { Advice } from "../verdict/Advice.js"
import type { Doubt, Verdict } from "../verdict/Conclusion.js"
import type { Gate } from "../verdict/Gate.js"
import type { Obstacle } from "../verdict/Obstacle.js"

export const reportFormat = 1

export interface RowCounts {
  readonly total: number
  readonly with_gold: number
  readonly with_previous_turn: number
  readonly without_previous_turn: number
  readonly by_stratum: Dictionary<number>
  readonly by_gold_source: Dictionary<number>
  /** Not part of the total. */
  readonly anchor: number
}

export interface Meta {
  readonly gated_arm: ArmName | null
  readonly gates: ReadonlyArray<Gate>
  readonly obstacles: ReadonlyArray<Obstacle>
  readonly doubt: Doubt
  readonly advice: Advice
  readonly warnings: ReadonlyArray<string>
  readonly rows: RowCounts
  /** The models that answered. */
  readonly models: ReadonlyArray<string>
  readonly client: string
  readonly deviations: ReadonlyArray<string>
  /** By arm, and under `anchor` for the anchor's calls. */
  readonly usage: Dictionary<Usage>
  /** The rows that were scored wrong because the service refuses them. */
  readonly refused_turn_ids: ReadonlyArray<string>
  /** By arm, the rows with gold whose logged answer is blank or no label. */
  readonly unusable_turn_ids: Dictionary<ReadonlyArray<string>>
  readonly anchor: Anchor | null
  readonly comparisons: ReadonlyArray<Comparison>
  /** The gated arm's. */
  readonly errors: ReadonlyArray<ErrorClass>
  /** The one part of a report, beside its rows, that is read back. */
  readonly setup: Setup
}

/** `report.json` up to its `rows`, which can be too many to hold and are written one by one. */
export interface Report {
  readonly format: typeof reportFormat
  readonly verdict: Verdict
  readonly settled: boolean
  readonly reasons: ReadonlyArray<string>
  readonly meta: Meta
  readonly arms: Dictionary<ArmFigures>
}

export const gatedFigures = ({ meta, arms }: Pick<Report, "meta" | "arms">): ArmFigures | undefined =>
  meta.gated_arm === null ? undefined : arms[meta.gated_arm]

export const incumbentFigures = ({ arms }: Report): ArmFigures | undefined => arms["incumbent/V0"]
