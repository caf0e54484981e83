import { caseCount } from "../figures/byCase.js"
import { isScored } from "../figures/GradedAnswer.js"
import { type Arm, atRepeat, type GradedStudy, gatedArm } from "../figures/GradedStudy.js"
import type { ArmName } from "../Variant.js"
import { type Gate, type GateName, isOpen, leastGrowth } from "./Gate.js"
import { gatesOf } from "./gates.js"
import { gateBlockers, type Obstacle, runBlockers, shortfalls, weaknessesOfPass } from "./Obstacle.js"

export type Verdict = "blocked" | "insufficient-data" | "pass" | "fail"

interface Ruling {
  readonly verdict: Verdict
  readonly gates: ReadonlyArray<Gate>
  /** Empty where the gates decided. */
  readonly obstacles: ReadonlyArray<Obstacle>
}

/** How easily the verdict could have been another. */
export interface Doubt {
  /** The first is the verdict itself. */
  readonly verdict_by_repeat: ReadonlyArray<Verdict>
  /** The gates on which more rows could still change the verdict. */
  readonly open_gates: ReadonlyArray<GateName>
  /** Scored rows in all that would settle the verdict. Null where it needs none, or rows alone would not. */
  readonly rows_to_settle: number | null
  /** The cases that have a scored row. */
  readonly cases: number
}

export interface Conclusion extends Ruling {
  readonly settled: boolean
  readonly doubt: Doubt
  /** After a `fail`, the candidate's other variants that are shown no gold and would pass. */
  readonly passing_arms: ReadonlyArray<ArmName>
}

/** With fewer cases, nothing is settled. */
export const minCases = 20

/** Gives the verdict with `arm` on trial. The first line that applies decides. */
const rule = (study: GradedStudy, arm: Arm | undefined, ofRun: ReadonlyArray<Obstacle>): Ruling => {
  if (arm === undefined) return { verdict: "blocked", gates: [], obstacles: [...ofRun, { kind: "no-gated-arm" }] }
  const gates = gatesOf(study, arm)
  const blocking = [...ofRun, ...gateBlockers(study, arm, gates, ofRun)]
  if (blocking.length > 0) return { verdict: "blocked", gates, obstacles: blocking }
  const allHold = gates.every(({ holds }) => holds)
  const lacking = [...shortfalls(study), ...(allHold ? weaknessesOfPass(study, arm) : [])]
  if (lacking.length > 0) return { verdict: "insufficient-data", gates, obstacles: lacking }
  return { verdict: allHold ? "pass" : "fail", gates, obstacles: [] }
}

const greatestGrowth = (growths: ReadonlyArray<number | null>): number | null =>
  growths.every((growth) => growth !== null) ? Math.max(1, ...growths) : null

/** A pass needs every gate to hold clearly. A fail needs just one clear miss, and the other gates can't change it. */
const stillOpen = (gates: ReadonlyArray<Gate>): { gates: ReadonlyArray<Gate>; growth: number | null } => {
  const missed = gates.filter(({ holds }) => holds === false)
  const growths = (missed.length > 0 ? missed : gates).map((gate) => gate.growth_to_settle)
  if (missed.length === 0) return { gates: gates.filter(isOpen), growth: greatestGrowth(growths) }
  return { gates: missed.every(isOpen) ? missed : [], growth: leastGrowth(growths) }
}

/** How many times the rows would clear an obstacle. Null where rows can't. */
const growthPast = (obstacle: Obstacle): number | null =>
  "needed" in obstacle && obstacle.rows > 0 ? obstacle.needed / obstacle.rows : null

/** To two significant figures. */
const roundUp = (rows: number): number => {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(rows)) - 1)
  return Math.ceil(rows / unit - 1e-9) * unit
}

export const decide = (study: GradedStudy): Conclusion => {
  const ofRun = runBlockers(study)
  const arm = gatedArm(study)
  const ruling = rule(study, arm, ofRun)
  const { verdict } = ruling

  const repeats = Math.max(1, ...study.arms.map((each) => each.repeats))
  const later = Array.from({ length: repeats - 1 }, (_, index) => atRepeat(study, index + 1))
  const byRepeat = [verdict, ...later.map((repeat) => rule(repeat, gatedArm(repeat), ofRun).verdict)]

  const scored = arm?.answers.filter(isScored) ?? []
  const cases = caseCount(scored)
  const open = stillOpen(verdict === "blocked" ? [] : ruling.gates)
  const growth = cases < minCases ? null : greatestGrowth([open.growth, ...ruling.obstacles.map(growthPast)])
  const rivals = study.arms.filter((each) => each !== arm && each.role === "candidate" && each.variant !== "V2-gold")

  return {
    ...ruling,
    settled: ruling.obstacles.length === 0 && growth === 1 && byRepeat.every((other) => other === verdict),
    doubt: {
      verdict_by_repeat: byRepeat,
      open_gates: open.gates.map(({ name }) => name),
      rows_to_settle: growth === null || growth === 1 ? null : roundUp(scored.length * growth),
      cases,
    },
    passing_arms: rivals
      .filter((rival) => verdict === "fail" && rule(study, rival, ofRun).verdict === "pass")
      .map(({ name }) => name),
  }
}
