import type { Dictionary } from "../../base/schema/Dictionary.js"
import { groups } from "../../base/statistics/summaries.js"
import { type Advice, adviceFor } from "./Advice.js"
import { type Figures, figuresOf } from "./Figures.js"
import type { Facts } from "./Mark.js"
import type { Arm, MarkedStudy } from "./MarkedStudy.js"
import { costPerThousand } from "./usage.js"

export interface ArmFigures extends Figures {
  readonly cost_per_1000_usd: number | null
  readonly advice: Advice | null
  readonly by_stratum: Dictionary<Figures>
  readonly by_gold_source: Dictionary<Figures>
  /** Under `with` and `without`. */
  readonly by_previous_turn: Dictionary<Figures>
}

export const armFigures = (arm: Arm, study: MarkedStudy): ArmFigures => {
  const by = (keyOf: (row: Facts) => string | null): Dictionary<Figures> =>
    Object.fromEntries(
      groups(arm.marks, ({ row }) => keyOf(row)).map(([key, marks]) => [key, figuresOf(marks, study.setup)]),
    )
  return {
    ...figuresOf(arm.marks, study.setup),
    cost_per_1000_usd: costPerThousand(arm.marks, arm.price),
    advice: adviceFor(arm, study),
    by_stratum: by((row) => row.stratum),
    by_gold_source: by((row) => (row.gold === null ? null : row.gold_source)),
    by_previous_turn: by((row) => (row.has_previous_turn ? "with" : "without")),
  }
}
