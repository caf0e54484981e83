import type { Dictionary } from "../../base/schema/Dictionary.js"
import { difference } from "../../base/statistics/Proportion.js"
import { countOf, groups } from "../../base/statistics/summaries.js"
import * as Show from "../../base/text/numbers.js"
import { type Anchor, anchorOf } from "../figures/Anchor.js"
import { armFigures } from "../figures/ArmFigures.js"
import { comparisons } from "../figures/Comparison.js"
import { errorClasses } from "../figures/confusion.js"
import type { Facts, Mark } from "../figures/Mark.js"
import { allMarks, findArm, gatedArm, type MarkedStudy } from "../figures/MarkedStudy.js"
import { markSheet } from "../figures/markSheet.js"
import { type Usage, usageOf } from "../figures/usage.js"
import type { StudyRecord } from "../record/StudyRecord.js"
import type { ArmName } from "../Variant.js"
import { decide } from "../verdict/Decision.js"
import { modelLabelled } from "../verdict/Obstacle.js"
import { type Meta, type Report, type RowCounts, reportFormat } from "./Report.js"
import { reasonsFor } from "./reasons.js"
import { type Words, wordsFor } from "./words/Words.js"

const rowCounts = ({ rows, anchor }: MarkedStudy): RowCounts => {
  const by = (keyOf: (row: Facts) => string | null): Dictionary<number> =>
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

const usageByArm = (study: MarkedStudy): Dictionary<Usage> => ({
  ...Object.fromEntries(study.arms.map((arm) => [arm.name, usageOf(allMarks(arm), arm.price)])),
  ...(study.anchor.length > 0 && { anchor: usageOf(study.anchor, findArm(study, "candidate/V0")?.price ?? null) }),
})

const refusedTurns = ({ arms, anchor }: MarkedStudy): ReadonlyArray<string> => {
  const refused = (marks: ReadonlyArray<Mark>): ReadonlyArray<string> =>
    marks.filter(({ grade }) => grade.status === "refused").map(({ row }) => row.turn_id)
  return [...new Set([...refused(anchor), ...arms.flatMap((arm) => refused(allMarks(arm)))])].sort()
}

/** Where this study falls short of a full one. */
const deviations = (study: MarkedStudy, refused: number, words: Words): ReadonlyArray<string> => {
  const say = words.deviation
  const found = study.arms.filter((arm) => arm.backend === "column").map((arm) => say.column(words.arm(arm.name)))
  const lacks = (wanted: ArmName): boolean => findArm(study, wanted) === undefined
  if (!lacks("candidate/V2-chained") && lacks("candidate/V2-gold")) found.push(say.noUpperBound)
  if (!lacks("candidate/V1") && !lacks("incumbent/V0") && lacks("incumbent/V1")) found.push(say.noIncumbentV1)
  if (gatedArm(study)?.repeats === 1) found.push(say.oneRepeat)
  const simulated = modelLabelled(study.anchor.map(({ row }) => row))
  if (simulated > 0) found.push(say.modelAnchor(Show.whole(simulated)))
  if (refused > 0) found.push(say.refusals(Show.whole(refused)))
  return found
}

const maxAnchorDrift = 0.01

const anchorWarnings = (anchor: Anchor | null, words: Words): ReadonlyArray<string> =>
  anchor?.accuracy &&
  anchor.stated_accuracy !== null &&
  Math.abs(difference(anchor.accuracy.value, anchor.stated_accuracy)) > maxAnchorDrift
    ? [words.anchorDrift(Show.withCounts(anchor.accuracy), Show.setPercent(anchor.stated_accuracy))]
    : []

export const reportOf = (study: MarkedStudy): Report => {
  const { setup } = study
  const words = wordsFor(setup)
  const { verdict, settled, gates, obstacles, doubt } = decide(study)
  const gated = gatedArm(study)
  const anchor = anchorOf(study)
  const usage = usageByArm(study)
  const refused = refusedTurns(study)
  const meta: Meta = {
    gated_arm: gated?.name ?? null,
    gates,
    obstacles,
    doubt,
    warnings: [...anchorWarnings(anchor, words), ...setup.warnings],
    rows: rowCounts(study),
    models: [...new Set(Object.values(usage).flatMap(({ models }) => models))],
    client: setup.client,
    deviations: deviations(study, refused.length, words),
    usage,
    refused_turn_ids: refused,
    anchor,
    comparisons: comparisons(study),
    errors: errorClasses(gated?.marks ?? []),
    setup,
  }
  const arms = Object.fromEntries(study.arms.map((arm) => [arm.name, armFigures(arm, study)]))
  return { format: reportFormat, verdict, settled, reasons: reasonsFor({ meta, arms }, words), meta, arms }
}

export const makeReport = ({ setup, rows }: StudyRecord): Report => {
  const sheet = markSheet(setup)
  for (const row of rows) sheet.add(row)
  return reportOf(sheet.study())
}
