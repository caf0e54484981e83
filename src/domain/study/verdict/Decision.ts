import { countOf } from "../../base/statistics/summaries.js"
import { atRepeat, type MarkedStudy } from "../figures/MarkedStudy.js"
import { type Gate, gatesOf } from "./Gate.js"
import { gateBlockers, minRows, type Obstacle, runBlockers, shortfalls } from "./Obstacle.js"
import { rowsToSettle, straddles } from "./settling.js"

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
  /** The gates whose interval straddles the limit. */
  readonly open_gates: ReadonlyArray<Gate["name"]>
  /** Scored rows in all that would close those. Null where none is open, or a figure is all but on its limit. */
  readonly rows_to_settle: number | null
}

export interface Decision extends Ruling {
  readonly settled: boolean
  readonly doubt: Doubt
}

/** The first line that applies decides. */
const rule = (study: MarkedStudy, gates: ReadonlyArray<Gate>, ofRun: ReadonlyArray<Obstacle>): Ruling => {
  // While answers are missing, they are the reason that a figure is.
  const blocking = [...ofRun, ...gateBlockers(study, ofRun.some(({ kind }) => kind === "unanswered") ? [] : gates)]
  if (blocking.length > 0) return { verdict: "blocked", gates, obstacles: blocking }
  const lacking = shortfalls(study)
  if (lacking.length > 0) return { verdict: "insufficient-data", gates, obstacles: lacking }
  return { verdict: gates.every(({ holds }) => holds) ? "pass" : "fail", gates, obstacles: [] }
}

export const decide = (study: MarkedStudy): Decision => {
  const ofRun = runBlockers(study)
  const ruling = rule(study, gatesOf(study, { resample: true }), ofRun)
  const repeats = Math.max(1, ...study.arms.map((arm) => arm.repeats))
  const others = Array.from({ length: repeats - 1 }, (_, index) => {
    const repeat = atRepeat(study, index + 1)
    return rule(repeat, gatesOf(repeat, { resample: false }), ofRun).verdict
  })
  const open = ruling.gates.filter((gate) => gate.name !== "focus" && straddles(gate))
  const scored = countOf(study.rows, ({ gold }) => gold !== null)
  const needed = open.map((gate) => rowsToSettle(gate, scored)).filter((rows) => rows !== null)
  return {
    ...ruling,
    settled: ruling.verdict !== "blocked" && open.length === 0 && others.every((other) => other === ruling.verdict),
    doubt: {
      verdict_by_repeat: [ruling.verdict, ...others],
      open_gates: open.map(({ name }) => name),
      rows_to_settle: open.length > 0 && needed.length === open.length ? Math.max(minRows, ...needed) : null,
    },
  }
}
