import type { Dictionary } from "../../base/schema/Dictionary.js"
import { countOf, groups } from "../../base/statistics/summaries.js"
import { anchorOf } from "../figures/Anchor.js"
import { armFigures } from "../figures/ArmFigures.js"
import { comparisons } from "../figures/Comparison.js"
import { errorClasses } from "../figures/confusion.js"
import type { GradedAnswer, RowFacts } from "../figures/GradedAnswer.js"
import { allAnswers, findArm, type GradedStudy, gatedArm, unusableIn } from "../figures/GradedStudy.js"
import { makeGrader } from "../figures/grader.js"
import { type Usage, usageOf } from "../figures/usage.js"
import type { Row } from "../record/Row.js"
import type { Setup } from "../record/Setup.js"
import { advise } from "../verdict/Advice.js"
import { decide } from "../verdict/Conclusion.js"
import { anchorDrift, deviations } from "./deviations.js"
import { type Meta, type Report, type RowCounts, reportFormat } from "./Report.js"
import { reasonsFor } from "./reasons.js"
import { wordsFor } from "./words/Words.js"

const rowCounts = ({ rows, anchor }: GradedStudy): RowCounts => {
  const by = (keyOf: (row: RowFacts) => string | null): Dictionary<number> =>
    Object.fromEntries(groups(rows, keyOf).map(([key, members]) => [key, members.length]))
  return {
    total: rows.length,
    with_gold: countOf(rows, (row) => row.gold !== null),
    with_previous_turn: countOf(rows, (row) => row.has_previous_turn),
    without_previous_turn: countOf(rows, (row) => !row.has_previous_turn),
    by_stratum: by((row) => row.stratum),
    by_gold_source: by((row) => (row.gold === null ? null : row.gold_source)),
    anchor: anchor.length,
  }
}

const usageByArm = (study: GradedStudy): Dictionary<Usage> => ({
  ...Object.fromEntries(study.arms.map((arm) => [arm.name, usageOf(allAnswers(arm), arm.price)])),
  ...(study.anchor.length > 0 && { anchor: usageOf(study.anchor, findArm(study, "candidate/V0")?.price ?? null) }),
})

const refusedTurns = ({ arms, anchor }: GradedStudy): ReadonlyArray<string> => {
  const refused = (answers: ReadonlyArray<GradedAnswer>): ReadonlyArray<string> =>
    answers.filter(({ grade }) => grade.status === "refused").map(({ row }) => row.turn_id)
  return [...new Set([...refused(anchor), ...arms.flatMap((arm) => refused(allAnswers(arm)))])].sort()
}

const unusableTurns = ({ arms }: GradedStudy): Meta["unusable_turn_ids"] =>
  Object.fromEntries(
    arms
      .filter(({ backend }) => backend === "column")
      .map((arm) => [arm.name, unusableIn(arm).map(({ row }) => row.turn_id)]),
  )

export const reportOf = (study: GradedStudy): Report => {
  const { setup } = study
  const words = wordsFor(setup)
  const decision = decide(study)
  const { verdict, settled, gates, obstacles, doubt } = decision
  const arms = Object.fromEntries(study.arms.map((arm) => [arm.name, armFigures(arm, study)]))
  const gated = gatedArm(study)
  const anchor = anchorOf(study)
  const usage = usageByArm(study)
  const refused = refusedTurns(study)
  const meta: Meta = {
    gated_arm: gated?.name ?? null,
    gates,
    obstacles,
    doubt,
    advice: advise(decision, gated && arms[gated.name], setup.gates),
    warnings: [...anchorDrift(anchor, words), ...setup.warnings],
    rows: rowCounts(study),
    models: [...new Set(Object.values(usage).flatMap(({ models }) => models))],
    client: setup.client,
    deviations: deviations(study, anchor, refused.length, words),
    usage,
    refused_turn_ids: refused,
    unusable_turn_ids: unusableTurns(study),
    anchor,
    comparisons: comparisons(study),
    errors: errorClasses(gated?.answers ?? []),
    setup,
  }
  return { format: reportFormat, verdict, settled, reasons: reasonsFor({ verdict, meta, arms }, words), meta, arms }
}

export const makeReport = ({ setup, rows }: StudyRecord): Report => {
  const grader = makeGrader(setup)
  for (const row of rows) grader.add(row)
  return reportOf(grader.study())
}

/** What a run produces. Every figure and the verdict are functions of it alone. */
export interface StudyRecord {
  readonly setup: Setup
  readonly rows: ReadonlyArray<Row>
}
