/** One move of the state machine, as data: the next session, what to tell whom, and what to count. */

import type { Ending, StatsEvent } from "../counters/StatsEvent.js"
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

export interface Transition {
  readonly session: Session
  readonly instruction?: Instruction | undefined
  readonly notices: ReadonlyArray<Notice>
  readonly events: ReadonlyArray<StatsEvent>
}

export const stay = (session: Session): Transition => ({ session, notices: [], events: [] })

export const change = (step: Transition, fields: Partial<Session>): Transition => ({
  ...step,
  session: { ...step.session, ...fields },
})
export const notify = (step: Transition, notice: Notice): Transition => ({
  ...step,
  notices: [...step.notices, notice],
})
export const count = (step: Transition, event: StatsEvent): Transition => ({ ...step, events: [...step.events, event] })

export const running = (step: Transition, run: Run): Transition => change(step, { state: { status: "ACTIVE", run } })

export const begin = (step: Transition, run: Run): Transition =>
  notify(count(running(step, run), { _tag: "Started", pipeline: run.pipeline }), { _tag: "Started", run })

export const end = (step: Transition, run: Run, ending: Ending, state: State): Transition =>
  count(change(step, { state }), { _tag: "Ended", pipeline: run.pipeline, ending })

/** Marks the session's decision as corrected, once, where it was acted on. */
export const correct = (step: Transition): Transition => {
  const { classification } = step.session
  if (classification === undefined || classification.corrected || isLeftToAgent(classification)) return step
  return count(change(step, { classification: { ...classification, corrected: true } }), {
    _tag: "Corrected",
    classification,
  })
}

/** Leaves the running pipeline, if there is one, before its end. That corrects the decision behind it. */
export const abandon = (step: Transition): Transition => {
  const { state } = step.session
  return state.status === "ACTIVE" ? end(correct(step), state.run, "cancelled", idle) : step
}

export const cancel = (step: Transition): Transition =>
  notify(change(abandon(step), { state: { status: "CANCELLED" } }), { _tag: "Cancelled" })
