/** What the end of an agent's reply does to a session. A transition with an instruction holds the stop. */
import { digestOf } from "../../base/hash.js"
import type { Evidence } from "../check/Evidence.js"
import type { StopEvent } from "../hosts/HookEvent.js"
import { hosts } from "../hosts/Host.js"
import type { Settings } from "../routing/Settings.js"
import { applyReports } from "./applyReports.js"
import { isOnlyDocuments } from "./Change.js"
import { isUsersChoice, openNeeds } from "./needs.js"
import { type Ending, press, suspend } from "./openRun.js"
import { planAtStop } from "./plan.js"
import { reportsIn, withoutReports } from "./ReportLine.js"
import { pastPlanning } from "./Run.js"
import { handToChecks, raise } from "./raise.js"
import { activeRun, type Session } from "./Session.js"
import { running, stay, type Transition, update } from "./Transition.js"

export interface StopTransition extends Transition {
  /** Set where nothing has happened yet, since a pass must first be held against the reply's receipts. */
  readonly needsEvidence?: true
}

/** The reply less what earlier stops of this turn have answered already. */
const unheard = ({ heard }: Session, reply: string): string =>
  heard !== undefined && digestOf(reply.slice(0, heard.length)) === heard.digest ? reply.slice(heard.length) : reply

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

  const isUnreported = reports.every(({ _tag }) => _tag === "Route") && (before.blocks === 0 || run?.stage === "DEV")
  const raised = run?.approval ? move : raise(move, isUnreported, settings)
  const open = activeRun(raised.session)
  if (open === undefined) return closeTurn(raised, ending)
  const pressed = press(raised, open, ending)
  // A run that has just ended may leave its edits unchecked.
  return activeRun(pressed.session) === undefined ? carryOn(pressed, ending) : pressed
}

/** Keeps the run and the edits for a later stop. Edits made under a tag whose run is over are owed no check by size. */
const putOff = (move: Transition, ending: Ending): Transition => {
  const run = activeRun(move.session)
  if (run !== undefined) return suspend(move, run, ending)
  const isSettled = isUsersChoice(move.session) && openNeeds(move.session, ending.settings.processes).length === 0
  return isSettled ? update(move, { change: undefined }) : move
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
  const move = isSuspended ? putOff(reported, ending) : carryOn(reported, ending)
  return move.instruction === undefined ? move : countBlock(move, stop)
}
