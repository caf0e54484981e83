import { countOf } from "../../base/statistics/summaries.js"
import { isModelMade } from "../dataset/goldSource.js"
import { type AnchorGap, anchorOf } from "../figures/Anchor.js"
import { accuracyOf } from "../figures/byCase.js"
import type { Grade } from "../figures/Grade.js"
import {
  countedAs,
  type GradedAnswer,
  hasConfidence,
  isScored,
  type RowFacts,
  reaches,
} from "../figures/GradedAnswer.js"
import { type Arm, allAnswers, findArm, type GradedStudy, incumbentArm, unusableIn } from "../figures/GradedStudy.js"
import type { Gate, GateName } from "./Gate.js"
import { gatesOf } from "./gates.js"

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
  | { readonly kind: "unusable"; readonly arm: string; readonly rows: number }
  | { readonly kind: "no-gates" }
  | { readonly kind: "no-incumbent"; readonly gates: ReadonlyArray<GateName> }
  | { readonly kind: "no-confidence"; readonly gates: ReadonlyArray<GateName> }
  | { readonly kind: "no-figure"; readonly gate: Gate }
  | { readonly kind: "unjudged"; readonly arm: string; readonly question: string }
  | { readonly kind: "few-rows"; readonly rows: number; readonly needed: number; readonly withPrevious: boolean }
  | { readonly kind: "anchor-gap"; readonly gap: AnchorGap }
  | { readonly kind: "model-gold"; readonly rows: number }
  | { readonly kind: "few-confident"; readonly rows: number; readonly needed: number }
  | { readonly kind: "gaps-in-log"; readonly rows: number }

const minRows = 100
const minConfidentRows = 30
const maxAnchorGap = 0.1

const callObstacles = (
  arm: string,
  answers: ReadonlyArray<GradedAnswer>,
  pinned: string | null,
): ReadonlyArray<Obstacle> => {
  const having = (status: Grade["status"]): ReadonlyArray<GradedAnswer> =>
    answers.filter(({ grade }) => grade.status === status)
  const [failed, waiting] = [having("failed"), having("waiting")]
  const example = failed[0] ?? waiting[0]
  const others = new Set(
    answers.filter(({ grade }) => grade.model !== null && grade.model !== pinned).map(({ grade }) => grade.model),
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
export const runBlockers = (study: GradedStudy): ReadonlyArray<Obstacle> => {
  const { stopped } = study.setup
  const found: Array<Obstacle> = stopped === null ? [] : [{ kind: "stopped", reason: stopped }]
  for (const arm of study.arms) {
    found.push(...callObstacles(arm.name, allAnswers(arm), arm.pinned_model))
    // Leaving out a candidate's own gaps could flatter it. The incumbent's are weighed in `weaknessesOfPass`.
    const unusable = arm.role === "candidate" ? unusableIn(arm).length : 0
    if (unusable > 0) found.push({ kind: "unusable", arm: arm.name, rows: unusable })
  }
  const onAnchor = countOf(study.anchor, ({ grade, row }) => grade.status === "unusable" && row.gold !== null)
  if (onAnchor > 0) found.push({ kind: "unusable", arm: "anchor", rows: onAnchor })
  found.push(...callObstacles("anchor", study.anchor, findArm(study, "candidate/V0")?.pinned_model ?? null))
  return found
}

/** Under `wrong: any`, a question that has gold and is never answered would quietly drop out of the gates. */
const unjudged = (study: GradedStudy, arm: Arm): ReadonlyArray<Obstacle> => {
  const { gates, questions } = study.setup
  if (gates.wrong !== "any") return []
  return questions
    .filter(({ name }, index) => index > 0 && study.withGold.has(name) && accuracyOf(arm.answers, index) === null)
    .map(({ name }) => ({ kind: "unjudged", arm: arm.name, question: name }))
}

const needsIncumbent = ({ name }: Gate): boolean => name === "accuracy_margin" || name === "label_loss"

/** One obstacle for all the gates that lack a figure for the same reason. */
const sharedCause = (kind: "no-incumbent" | "no-confidence", gates: ReadonlyArray<Gate>): ReadonlyArray<Obstacle> =>
  gates.length > 0 ? [{ kind, gates: gates.map(({ name }) => name) }] : []

/** What else makes it `blocked`: a gate without a figure, or no gate at all. */
export const gateBlockers = (
  study: GradedStudy,
  arm: Arm,
  gates: ReadonlyArray<Gate>,
  ofRun: ReadonlyArray<Obstacle>,
): ReadonlyArray<Obstacle> => {
  if (gates.length === 0) return [{ kind: "no-gates" }]
  const scored = arm.answers.filter(isScored)
  const givesNoConfidence = scored.length > 0 && !scored.some(hasConfidence)
  const unmatched = incumbentArm(study) === undefined ? gates.filter(needsIncumbent) : []
  const unrated = givesNoConfidence ? gates.filter((gate) => !needsIncumbent(gate)) : []
  const found = [...sharedCause("no-incumbent", unmatched), ...sharedCause("no-confidence", unrated)]
  // While answers are missing, they are the reason that a figure is.
  if (ofRun.some(({ kind }) => kind === "unanswered" || kind === "unusable")) return found
  const empty = gates.filter((gate) => gate.holds === null && ![...unmatched, ...unrated].includes(gate))
  return [...found, ...empty.map((gate): Obstacle => ({ kind: "no-figure", gate })), ...unjudged(study, arm)]
}

export const modelLabelled = (facts: ReadonlyArray<RowFacts>): number =>
  countOf(facts, (row) => row.gold !== null && isModelMade(row.gold_source))

/** What makes the verdict `insufficient-data`. */
export const shortfalls = (study: GradedStudy): ReadonlyArray<Obstacle> => {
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

/** A pass must also hold if each of the incumbent's unusable logged answers was right. */
const gapsInLog = (study: GradedStudy, arm: Arm): ReadonlyArray<Obstacle> => {
  const incumbent = incumbentArm(study)
  const gaps = new Set(incumbent && unusableIn(incumbent))
  if (incumbent === undefined || gaps.size === 0) return []
  const answers = incumbent.answers.map((answer) => (gaps.has(answer) ? countedAs(answer, true) : answer))
  const atItsBest = { ...study, arms: study.arms.map((each) => (each === incumbent ? { ...each, answers } : each)) }
  return gatesOf(atItsBest, arm).every(({ holds }) => holds) ? [] : [{ kind: "gaps-in-log", rows: gaps.size }]
}

/** What makes the verdict `insufficient-data` although every gate holds. */
export const weaknessesOfPass = (study: GradedStudy, arm: Arm): ReadonlyArray<Obstacle> => {
  const { gates, confidence } = study.setup
  const rows = countOf(arm.answers, (answer) => isScored(answer) && reaches(answer, confidence.high))
  const tooFew = gates.high_confidence_error !== "off" && rows < minConfidentRows
  return [
    ...(tooFew ? [{ kind: "few-confident", rows, needed: minConfidentRows } as const] : []),
    ...gapsInLog(study, arm),
  ]
}
