import type { StopEvent } from "../hosts/HookEvent.js"
import { hosts } from "../hosts/Host.js"
import type { Settings } from "../routing/Settings.js"
import { isOnlyDocuments } from "./Change.js"
import { endsWithQuestion, type ReportLine } from "./ReportLine.js"
import { isPastDev, needsNoReport, type Run } from "./Run.js"
import { handToChecks } from "./raise.js"
import { activeRun, type Session } from "./Session.js"
import { complete, drop, instruct, lapse, notify, type Objection, running, type Transition } from "./Transition.js"

/** A stop, with what was read from its reply. */
export interface Ending {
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
export const press = (move: Transition, run: Run, ending: Ending): Transition => {
  const { stop, objection } = ending
  const { blockCap, toolCallResetsCap } = hosts[stop.host]
  if (run.approval) return awaitApproval(move, run)
  if (!move.session.raised && isNeedless(run, ending)) {
    // A run that was raised in an earlier turn leaves a change unchecked, and the user must hear of that.
    return run.change ? lapse(move, run) : drop(move, run, needsNoReport(run) ? "finished" : "lowered")
  }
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
  const afterSkip = ending.reports.some((report) => report._tag === "Skip" && report.stage === run.stage)
  return instruct(move, { _tag: "Reminder", run: { ...run, standing: "reminded" }, afterSkip })
}

/** The stop is let through with everything still owed: the agent waits, plans, or has a subagent at work. */
export const suspend = (move: Transition, run: Run, { stop, reports }: Ending): Transition => {
  if (run.approval === "awaited") return awaitApproval(move, run)
  if (reports.some(({ _tag }) => _tag === "Wait")) return pause(move, { ...run, quietTurns: 0 })
  if (run.standing === "aside" && !stop.pending) return letGo(move, run)
  if (stop.planMode) return pause(move, run)
  const waited = waitPatiently(move, run)
  return run.standing === "unbriefed" && waited.notices === move.notices
    ? notify(waited, { _tag: "Held", run })
    : waited
}
