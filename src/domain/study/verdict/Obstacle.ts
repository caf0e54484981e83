import { countOf } from "../../base/statistics/summaries.js"
import { isModelMade } from "../dataset/goldSource.js"
import { type AnchorGap, anchorOf } from "../figures/Anchor.js"
import { accuracyOf } from "../figures/Figures.js"
import type { Grade } from "../figures/Grade.js"
import type { Facts, Mark } from "../figures/Mark.js"
import { allMarks, findArm, gatedArm, type MarkedStudy } from "../figures/MarkedStudy.js"
import type { Gate } from "./Gate.js"

/** Why the gates can't decide. */
export type Obstacle =
  | { readonly kind: "stopped"; readonly reason: string }
  | {
      readonly kind: "unanswered"
      readonly arm: string
      readonly failed: number
      readonly waiting: number
      readonly reason: string | null
    }
  | { readonly kind: "other-model"; readonly arm: string; readonly pinned: string; readonly answered: string }
  | { readonly kind: "no-gated-arm" }
  | { readonly kind: "no-incumbent" }
  | { readonly kind: "no-figure"; readonly gate: Gate }
  | { readonly kind: "unjudged"; readonly arm: string; readonly question: string }
  | { readonly kind: "few-rows"; readonly rows: number; readonly needed: number; readonly withPrevious: boolean }
  | { readonly kind: "anchor-gap"; readonly gap: AnchorGap }
  | { readonly kind: "model-gold"; readonly rows: number }

export const minRows = 100
const maxAnchorGap = 0.1

const callObstacles = (arm: string, marks: ReadonlyArray<Mark>, pinned: string | null): ReadonlyArray<Obstacle> => {
  const having = (status: Grade["status"]): ReadonlyArray<Mark> => marks.filter(({ grade }) => grade.status === status)
  const [failed, waiting] = [having("failed"), having("waiting")]
  const example = failed[0] ?? waiting[0]
  const others = new Set(
    marks.filter(({ grade }) => grade.model !== null && grade.model !== pinned).map(({ grade }) => grade.model),
  )
  const found: Array<Obstacle> = []
  if (example) {
    found.push({
      kind: "unanswered",
      arm,
      failed: failed.length,
      waiting: waiting.length,
      reason: example.grade.reason,
    })
  }
  if (pinned !== null && others.size > 0) {
    found.push({ kind: "other-model", arm, pinned, answered: [...others].sort().join(", ") })
  }
  return found
}

/** What makes the verdict `blocked`, whichever repeat is judged. */
export const runBlockers = (study: MarkedStudy): ReadonlyArray<Obstacle> => {
  const { stopped } = study.setup
  const found: Array<Obstacle> = stopped === null ? [] : [{ kind: "stopped", reason: stopped }]
  for (const arm of study.arms) {
    // No run will fill a blank in a log, and on a row without gold no figure misses it.
    const due = arm.backend === "column" ? allMarks(arm).filter(({ row }) => row.gold !== null) : allMarks(arm)
    found.push(...callObstacles(arm.name, due, arm.pinned_model))
  }
  found.push(...callObstacles("anchor", study.anchor, findArm(study, "candidate/V0")?.pinned_model ?? null))
  return found
}

/** Under `wrong: any`, a question that has gold and is never answered would quietly drop out of the gates. */
const unjudged = (study: MarkedStudy): ReadonlyArray<Obstacle> => {
  const { gates, questions } = study.setup
  const arm = gatedArm(study)
  if (gates.wrong !== "any" || arm === undefined) return []
  return questions
    .filter(({ name }, index) => index > 0 && study.withGold.has(name) && accuracyOf(arm.marks, index) === null)
    .map(({ name }) => ({ kind: "unjudged", arm: arm.name, question: name }))
}

/** What else makes it `blocked`: a gate without a figure. */
export const gateBlockers = (study: MarkedStudy, gates: ReadonlyArray<Gate>): ReadonlyArray<Obstacle> => {
  const hasIncumbent = findArm(study, "incumbent/V0") !== undefined
  const found: Array<Obstacle> = gatedArm(study) === undefined ? [{ kind: "no-gated-arm" }] : []
  if (!hasIncumbent && study.setup.gates.accuracy_margin !== "off") found.push({ kind: "no-incumbent" })
  for (const gate of gates) {
    const explained = gate.name === "accuracy_margin" && !hasIncumbent
    if (gate.value === null && !explained) found.push({ kind: "no-figure", gate })
  }
  return gates.length > 0 ? [...found, ...unjudged(study)] : found
}

export const modelLabelled = (facts: ReadonlyArray<Facts>): number =>
  countOf(facts, (row) => row.gold !== null && isModelMade(row.gold_source))

/** What makes the verdict `insufficient-data`. */
export const shortfalls = (study: MarkedStudy): ReadonlyArray<Obstacle> => {
  const withPrevious = study.arms.some(({ role, variant }) => role === "candidate" && variant !== "V0")
  const rows = countOf(study.rows, (row) => row.gold !== null && (row.has_previous_turn || !withPrevious))

  const found: Array<Obstacle> = rows < minRows ? [{ kind: "few-rows", rows, needed: minRows, withPrevious }] : []
  for (const gap of anchorOf(study)?.gaps ?? []) {
    if (Math.abs(gap.difference) > maxAnchorGap) found.push({ kind: "anchor-gap", gap })
  }
  // The anchor's gold is in no gate, and can only withhold a verdict. So a simulated anchor is no obstacle.
  const byModel = modelLabelled(study.rows)
  return byModel > 0 ? [...found, { kind: "model-gold", rows: byModel }] : found
}
