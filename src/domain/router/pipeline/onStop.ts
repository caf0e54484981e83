/** What the end of an agent's reply does to a session. A transition with an instruction holds the stop. */
import { digestOf } from "../../base/text/digest.js"
import type { Evidence } from "../check/Evidence.js"
import type { StopEvent } from "../hosts/HookEvent.js"
import { hosts } from "../hosts/Host.js"
import type { Settings } from "../routing/Settings.js"
import { applyReports } from "./applyReports.js"
import { isOnlyDocuments } from "./Change.js"
import { openNeeds } from "./needs.js"
import { planAtStop } from "./plan.js"
import { endsWithQuestion, type ReportLine, reportsIn, withoutReports } from "./ReportLine.js"
import { isPastDev, needsNoReport, pastPlanning, type Run } from "./Run.js"
import { handToChecks, raise } from "./raise.js"
import { activeRun, type Session } from "./Session.js"
import {
  complete,
  drop,
  instruct,
  lapse,
  notify,
  type Objection,
  running,
  stay,
  type Transition,
  update,
} from "./Transition.js"

export interface StopTransition extends Transition {
  /** Set where nothing has happened yet, since a pass must first be held against the reply's receipts. */
  readonly needsEvidence?: true
}

/** A stop, with what was read from its reply. */
interface Ending {
  readonly stop: StopEvent
  /** The session as the stop found it. */
  readonly before: Session
  readonly reply: string
  readonly reports: ReadonlyArray<ReportLine>
  readonly objection: Objection | undefined
  readonly settings: Settings
}

/** Agents close most replies with an offer, so a closing question can't keep a run alive for ever. */
const mostQuietTurns = 3

/** The reply less what earlier stops of this turn have answered already. */
const unheard = ({ heard }: Session, reply: string): string =>
  heard !== undefined && digestOf(reply.slice(0, heard.length)) === heard.digest ? reply.slice(heard.length) : reply

/** A closing question is a wait only where the stage is on the agent's mind, and no verdict came with it. */
const asksUser = (run: Run, { reply, reports }: Ending): boolean =>
  run.standing !== "aside" && reports.every(({ _tag }) => _tag === "Route") && endsWithQuestion(reply)

const pause = (move: Transition, run: Run): Transition =>
  running(move, run.standing === "unbriefed" ? run : { ...run, standing: "waiting" })

const letGo = (move: Transition, run: Run): Transition =>
  run.origin === "user"
    ? notify(running(move, { ...run, standing: "aside" }), { _tag: "Parked", run })
    : lapse(move, run)

/** Lets the stop through with the stage still owed, unless that has gone on for too many prompts. */
const waitPatiently = (move: Transition, run: Run): Transition => {
  if (run.quietTurns < mostQuietTurns) return pause(move, run)
  return run.origin === "user" ? notify(pause(move, run), { _tag: "Parked", run }) : lapse(move, run)
}

const awaitApproval = (move: Transition, run: Run): Transition =>
  run.quietTurns >= mostQuietTurns && run.origin !== "user"
    ? lapse(move, run)
    : notify(running(move, { ...run, approval: "awaited", standing: "unbriefed" }), { _tag: "AwaitsApproval", run })

/**
 * Lowering: a pipeline that the router started ends silently where the turn shows that it wasn't needed. That is a
 * turn with no edit and no report, or a DEV that changed only documents.
 */
const isNeedless = (run: Run, { before, reports }: Ending): boolean => {
  if (run.origin !== "router") return false
  const isUnderWay = run.reported === true && run.done.length > 0
  if (reports.length === 0 && before.blocks === 0 && !before.edited && !isUnderWay) return true
  const isDevOver = run.stage === "DEV" ? reports.length === 0 : isPastDev(run) && run.standing === "unbriefed"
  return isDevOver && !needsNoReport(run) && run.change === undefined && isOnlyDocuments(before.change)
}

/** A lone stage ends with the reply. One that the user tagged stays open where the agent waits, or was interrupted. */
const endsWithReply = (run: Run, ending: Ending): boolean =>
  needsNoReport(run) &&
  run.standing !== "unbriefed" &&
  (run.origin === "router" || !(run.standing === "aside" || asksUser(run, ending) || ending.stop.pending))

const handOver = (move: Transition, { stop, settings }: Ending): Transition => {
  const handed = handToChecks(move, settings.processes)
  const run = activeRun(handed.session)
  if (run === undefined) return move
  const isLastSureBlock = move.session.blocks + 1 === hosts[stop.host].blockCap && run.ahead.length > 0
  return isLastSureBlock
    ? instruct(handed, { _tag: "BriefAll", run: { ...run, standing: "owed", briefedAhead: true } })
    : instruct(handed, { _tag: "Brief", run: { ...run, standing: "owed" } })
}

/** What becomes of a run that the reports have left open. */
const press = (move: Transition, run: Run, ending: Ending): Transition => {
  const { stop, objection } = ending
  const { blockCap, toolCallResetsCap } = hosts[stop.host]
  if (!move.session.raised && isNeedless(run, ending))
    return drop(move, run, needsNoReport(run) ? "finished" : "lowered")
  if (endsWithReply(run, ending)) return complete(move, run, "passed")
  if (run.standing === "aside" && objection === undefined) return letGo(move, run)
  // A closing question doesn't put off the first check of a raised run, and a wake-up puts off only a reminder.
  const isBriefDue = run.standing === "unbriefed"
  const isWaiting = asksUser(run, ending)
    ? !(isBriefDue && move.session.raised)
    : stop.pending !== undefined && !isBriefDue && objection === undefined
  if (isWaiting) return waitPatiently(move, run)
  if (!toolCallResetsCap && move.session.blocks >= blockCap) return notify(pause(move, run), { _tag: "Parked", run })
  if (isBriefDue) return handOver(move, ending)
  if (objection)
    return instruct(move, { _tag: "Challenge", run: { ...run, standing: "owed", challenged: true }, objection })
  if (run.standing === "reminded") return letGo(move, run)
  return instruct(move, { _tag: "Reminder", run: { ...run, standing: "reminded" } })
}

/** A report sent alone after a reminder must not be the last thing that the user reads. */
const owesAnswer = ({ before, reply, stop }: Ending): boolean => {
  const run = activeRun(before)
  const wasPressed = run !== undefined && (run.standing === "reminded" || run.challenged === true)
  return wasPressed && before.blocks < hosts[stop.host].blockCap && !/[^\s`*_~>-]/.test(withoutReports(reply))
}

/** With no run left, the turn's edits are forgotten, unless only the limit of one raise a turn kept them from a check. */
const closeTurn = (move: Transition, ending: Ending): Transition => {
  const isStillOwed = move.session.raised && openNeeds(move.session, ending.settings.processes).length > 0
  const closed = isStillOwed ? move : update(move, { change: undefined })
  return move.session.state.status === "COMPLETE" && owesAnswer(ending)
    ? { ...closed, instruction: { _tag: "FinalAnswer" } }
    : closed
}

/** Goes on from the reports: the change may raise the run, and whatever run is left is pressed for its stage. */
const carryOn = (move: Transition, ending: Ending): Transition => {
  const { before, reports, settings } = ending
  const { state } = move.session
  const run = activeRun(move.session)
  if (state.status === "COMPLETE" && state.outcome === "failed" && state !== before.state)
    return closeTurn(move, ending)

  const isUnreported = reports.length === 0 && (before.blocks === 0 || run?.stage === "DEV")
  const raised = run?.approval ? move : raise(move, isUnreported, settings)
  const open = activeRun(raised.session)
  if (open === undefined) return closeTurn(raised, ending)
  const pressed = open.approval ? awaitApproval(raised, open) : press(raised, open, ending)
  // A run that has just ended may leave its edits unchecked.
  return activeRun(pressed.session) === undefined ? carryOn(pressed, ending) : pressed
}

/** The stop is let through with everything still owed: the agent waits, plans, or has a subagent at work. */
const suspend = (move: Transition, { stop, reports }: Ending): Transition => {
  const run = activeRun(move.session)
  if (run === undefined) return move
  if (run.approval === "awaited") return awaitApproval(move, run)
  if (reports.some(({ _tag }) => _tag === "Wait")) return pause(move, { ...run, quietTurns: 0 })
  if (run.standing === "aside" && !stop.pending) return letGo(move, run)
  if (stop.planMode) return pause(move, run)
  const waited = waitPatiently(move, run)
  return run.standing === "unbriefed" && waited.notices === move.notices
    ? notify(waited, { _tag: "Held", run })
    : waited
}

/** The stop shows that the prompt's text arrived. It also settles the plan, and who has the edits since the last stop. */
const openStop = (session: Session, stop: StopEvent, { processes }: Settings): Transition => {
  const plan = planAtStop(session.plan, stop.planMode === true)
  const move = update(stay(session), { plan, unconfirmed: undefined, edited: undefined })
  const run = activeRun(session)
  if (run === undefined) return move
  if (plan === "approved" && pastPlanning(run) !== run) return running(move, pastPlanning(run))
  // An agent that went to work on DEV took the user's answer for a go-ahead.
  const hasGoneAhead =
    run.approval === "asked" && run.stage === "DEV" && session.edited && !isOnlyDocuments(session.change)
  if (hasGoneAhead) return running(move, { ...run, approval: undefined })
  return session.blocks > 0 ? handToChecks(move, processes) : move
}

/** Counts a held stop. The count is saved before the host hears of it, so no fault can make a turn loop. */
const countBlock = (move: Transition, { host, reply }: StopEvent): Transition =>
  update(move, {
    blocks: move.session.blocks + 1,
    heard: hosts[host].repliesAccumulate ? { length: reply.length, digest: digestOf(reply) } : undefined,
  })

/**
 * `evidence` is what the reply's receipts show. Reading them starts git, so it is left out at first, and the result
 * says where it is needed after all.
 */
export const onStop = (before: Session, stop: StopEvent, settings: Settings, evidence?: Evidence): StopTransition => {
  if (before.state.status === "CANCELLED") return stay(before)
  const reply = unheard(before, stop.reply)
  const reports = reportsIn(reply)
  const applicable = before.state.status === "COMPLETE" ? [] : reports
  const { objection, ...applied } = applyReports(openStop(before, stop, settings), applicable, evidence, settings)
  if (objection === "unread") return { ...stay(before), needsEvidence: true }

  const run = activeRun(applied.session)
  const reported = run && reports.length > 0 ? running(applied, { ...run, reported: true }) : applied
  const ending: Ending = { stop, before, reply, reports, objection, settings }
  const isSuspended = stop.planMode || stop.pending === "subagent" || reports.some(({ _tag }) => _tag === "Wait")
  const move = isSuspended ? suspend(reported, ending) : carryOn(reported, ending)
  return move.instruction === undefined ? move : countBlock(move, stop)
}
