import type { Dictionary } from "../../base/schema/Dictionary.js"
import { groups } from "../../base/statistics/summaries.js"
import { type Figures, figuresOf } from "./Figures.js"
import type { RowFacts } from "./GradedAnswer.js"
import type { Arm, GradedStudy } from "./GradedStudy.js"
import { byLabel, type LabelFigures, macroF1 } from "./labels.js"
import { type SafeUse, safeUseOf } from "./SafeUse.js"
import { costPerThousand } from "./usage.js"

export interface ArmFigures extends Figures {
  readonly cost_per_1000_usd: number | null
  readonly advice: SafeUse | null
  readonly macro_f1: number | null
  readonly by_label: Dictionary<LabelFigures>
  readonly by_stratum: Dictionary<Figures>
  readonly by_gold_source: Dictionary<Figures>
  /** Under `with` and `without`. */
  readonly by_previous_turn: Dictionary<Figures>
}

export const armFigures = (arm: Arm, study: GradedStudy): ArmFigures => {
  const figures = figuresOf(arm.answers, study.setup)
  const by = (keyOf: (row: RowFacts) => string | null): Dictionary<Figures> =>
    Object.fromEntries(
      groups(arm.answers, ({ row }) => keyOf(row)).map(([key, answers]) => [
        key,
        answers.length === arm.answers.length ? figures : figuresOf(answers, study.setup),
      ]),
    )
  const labels = byLabel(figures.confusion)
  return {
    ...figures,
    cost_per_1000_usd: costPerThousand(arm.answers, arm.price),
    advice: safeUseOf(arm, study),
    macro_f1: macroF1(labels),
    by_label: labels,
    by_stratum: by((row) => row.stratum),
    by_gold_source: by((row) => (row.gold === null ? null : row.gold_source)),
    by_previous_turn: by((row) => (row.has_previous_turn ? "with" : "without")),
  }
}
