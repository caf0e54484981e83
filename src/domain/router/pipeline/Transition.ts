/** One move of the state machine, as data: the next session, what to tell whom, and what to count. */

import type { Ending, Tally } from "../counters/StatsEvent.js"
import { isLeftToAgent } from "../routing/Decision.js"
import type { PipelineId } from "../routing/Pipeline.js"
import type { Run } from "./Run.js"
import { idle, type Outcome, type Session, type State } from "./Session.js"

export type Instruction =
  | { readonly _tag: "Table" | "Pointer"; readonly hint: PipelineId | undefined; readonly planMode: boolean }
  /** `BriefAll` holds every stage that is left, for when the host may honour no further block. */
  | { readonly _tag: "Brief" | "BriefAll" | "Reminder" | "Recap"; readonly run: Run }

export type Notice =
  | { readonly _tag: "Started" | "Parked" | "Held" | "Lapsed" | "Left"; readonly run: Run }
  | { readonly _tag: "Ended"; readonly run: Run; readonly outcome: Outcome }
  | { readonly _tag: "Skipped"; readonly stage: string; readonly reason: string }
  | { readonly _tag: "Cancelled" }
  | { readonly _tag: "UnknownTag" }

export interface Step {
  readonly session: Session
  readonly instruction?: Instruction | undefined
  readonly notices: ReadonlyArray<Notice>
  readonly tallies: ReadonlyArray<Tally>
}

export const stay = (session: Session): Step => ({ session, notices: [], tallies: [] })

export const change = (step: Step, fields: Partial<Session>): Step => ({
  ...step,
  session: { ...step.session, ...fields },
})
export const notify = (step: Step, notice: Notice): Step => ({ ...step, notices: [...step.notices, notice] })
export const count = (step: Step, tally: Tally): Step => ({ ...step, tallies: [...step.tallies, tally] })

export const running = (step: Step, run: Run): Step => change(step, { state: { status: "ACTIVE", run } })

export const begin = (step: Step, run: Run): Step =>
  notify(count(running(step, run), { _tag: "Started", pipeline: run.pipeline }), { _tag: "Started", run })

export const end = (step: Step, run: Run, ending: Ending, state: State): Step =>
  count(change(step, { state }), { _tag: "Ended", pipeline: run.pipeline, ending })

/** Marks the session's decision as corrected, once, where it was acted on. */
export const correct = (step: Step): Step => {
  const { classification } = step.session
  if (classification === undefined || classification.corrected || isLeftToAgent(classification)) return step
  return count(change(step, { classification: { ...classification, corrected: true } }), {
    _tag: "Corrected",
    classification,
  })
}

/** Leaves the running pipeline, if there is one, before its end. That corrects the decision behind it. */
export const abandon = (step: Step): Step => {
  const { state } = step.session
  return state.status === "ACTIVE" ? end(correct(step), state.run, "cancelled", idle) : step
}

export const cancel = (step: Step): Step =>
  notify(change(abandon(step), { state: { status: "CANCELLED" } }), { _tag: "Cancelled" })
