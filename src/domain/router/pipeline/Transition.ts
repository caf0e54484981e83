/** One move of the state machine, as data: the next session, what to tell whom, and what to count. */
import type { Evidence } from "../check/Evidence.js"
import type { RunCounter, StatsEvent } from "../counters/StatsEvent.js"
import { isLeftToAgent } from "../routing/Decision.js"
import type { PipelineId } from "../routing/Pipeline.js"
import { combine, fileCount } from "./Change.js"
import type { Need } from "./needs.js"
import type { Proof, Run } from "./Run.js"
import { idle, type Outcome, type RunRecord, type Session } from "./Session.js"
import type { StageName } from "./Stage.js"

/** Evidence that doesn't bear out a reported pass. */
export type Objection = Exclude<Evidence, { readonly _tag: "Unavailable" }>

/** What the agent is told of a run. */
export type RunInstruction = { readonly run: Run } & (
  | { readonly _tag: "Brief" | "Recap" }
  /** `afterSkip` says that the reply did have a report: a skip, which was refused. */
  | { readonly _tag: "Reminder"; readonly afterSkip: boolean }
  /** The briefs of every stage that is left, for when the host may hold no further stop. */
  | { readonly _tag: "BriefAll" }
  /** Asks whether the user's prompt is a go-ahead or a correction. */
  | { readonly _tag: "Approval" }
  | { readonly _tag: "Challenge"; readonly objection: Objection }
)

export type Instruction =
  | RunInstruction
  | { readonly _tag: "Table" | "Pointer"; readonly hint: PipelineId | undefined; readonly planMode: boolean }
  /** Asks for the user's answer, where the run ended on a bare report. */
  | { readonly _tag: "FinalAnswer" }

/** What the user is told. */
export type Notice =
  | { readonly _tag: "Started" | "Parked" | "Held" | "Left" | "AwaitsApproval"; readonly run: Run }
  | { readonly _tag: "Ended"; readonly record: RunRecord }
  | { readonly _tag: "Raised"; readonly run: Run; readonly need: Need }
  | { readonly _tag: "Skipped"; readonly stage: StageName; readonly reason: string }
  /** A reported pass stands with no receipt behind it, or is `Refused` for that. */
  | { readonly _tag: "Unchecked" | "Refused"; readonly stage: StageName; readonly proof: Proof }
  /** Our subagent's fail outweighed the agent's pass. */
  | { readonly _tag: "Outweighed"; readonly stage: StageName }
  | { readonly _tag: "BadSettings" | "RemoteDown" | "Cancelled" | "UnknownTag" }

export interface Transition {
  readonly session: Session
  readonly instruction?: Instruction | undefined
  readonly notices: ReadonlyArray<Notice>
  readonly events: ReadonlyArray<StatsEvent>
}

export const stay = (session: Session): Transition => ({ session, notices: [], events: [] })

/** Leaves the session as it is where no field differs, so that nothing is written. */
export const update = (move: Transition, fields: Partial<Session>): Transition =>
  Object.entries(fields).every(([key, value]) => Reflect.get(move.session, key) === value)
    ? move
    : { ...move, session: { ...move.session, ...fields } }

export const notify = (move: Transition, notice: Notice): Transition => ({
  ...move,
  notices: [...move.notices, notice],
})

export const emit = (move: Transition, event: StatsEvent): Transition => ({ ...move, events: [...move.events, event] })

export const count = (move: Transition, { pipeline }: Run, counter: RunCounter): Transition =>
  emit(move, { _tag: "Run", pipeline, counter })

export const running = (move: Transition, run: Run): Transition => update(move, { state: { status: "ACTIVE", run } })

/** Gives an instruction, which teaches the agent how to report if it doesn't know yet. */
export const instruct = (move: Transition, instruction: RunInstruction): Transition => ({
  ...running(move, { ...instruction.run, taught: true }),
  instruction,
})

export const begin = (move: Transition, run: Run): Transition =>
  notify(count(running(move, run), run, "started"), { _tag: "Started", run })

const recordOf = (
  { session }: Transition,
  run: Run,
  outcome: RunRecord["outcome"],
  lastSkipped: boolean,
): RunRecord => ({
  run: { ...run, change: undefined },
  outcome,
  lastSkipped,
  files: fileCount(combine(run.change, session.change)),
})

export const complete = (move: Transition, run: Run, outcome: Outcome, lastSkipped = false): Transition => {
  const record = recordOf(move, run, outcome, lastSkipped)
  const ended = update(move, { state: { status: "COMPLETE", run: record.run, outcome, lastSkipped }, lastRun: record })
  return notify(count(ended, run, outcome === "failed" ? "failed" : "finished"), { _tag: "Ended", record })
}

/** Ends a run that the agent has stopped reporting on. */
export const lapse = (move: Transition, run: Run): Transition => {
  const record = recordOf(move, run, "lapsed", false)
  return notify(count(update(move, { state: idle, lastRun: record }), run, "lapsed"), { _tag: "Ended", record })
}

/** Ends a run before its time, and says nothing. */
export const drop = (move: Transition, run: Run, counter: RunCounter): Transition =>
  count(update(move, { state: idle }), run, counter)

/** Marks the session's decision as corrected, once, where it was acted on. */
export const correct = (move: Transition): Transition => {
  const { classification } = move.session
  if (classification === undefined || classification.corrected || isLeftToAgent(classification)) return move
  const marked = update(move, { classification: { ...classification, corrected: true } })
  return emit(marked, { _tag: "Corrected", classification })
}

/** Leaves the running pipeline, if there is one, before its end. That corrects the decision behind it. */
export const abandon = (move: Transition): Transition => {
  const { state } = move.session
  if (state.status !== "ACTIVE") return move
  const lastRun = recordOf(move, state.run, "cancelled", false)
  return update(drop(correct(move), state.run, "cancelled"), { lastRun })
}

export const cancel = (move: Transition): Transition =>
  notify(update(abandon(move), { state: { status: "CANCELLED" }, change: undefined }), { _tag: "Cancelled" })
