/** Moves a session by the agent's reports, in order. One that doesn't fit where it stands is passed over. */
import type { Evidence } from "../check/Evidence.js"
import type { PipelineId } from "../routing/Pipeline.js"
import type { Settings } from "../routing/Settings.js"
import { isRequired, isUsersChoice, needsOf, openNeeds } from "./needs.js"
import { needsApproval, type Processes, teamBrief } from "./Process.js"
import type { ReportLine } from "./ReportLine.js"
import {
  advance,
  mostRounds,
  moveTo,
  needsNoReport,
  type Proof,
  pastPlanning,
  type Run,
  sendBack,
  sourceOf,
  startRun,
  testsMustFail,
} from "./Run.js"
import { handToChecks } from "./raise.js"
import { activeRun } from "./Session.js"
import { isCheck, takesReceipt } from "./Stage.js"
import {
  abandon,
  begin,
  complete,
  correct,
  count,
  notify,
  type Objection,
  running,
  type Transition,
} from "./Transition.js"

export interface Reported extends Transition {
  /** Set where a pass was not taken: the receipts don't bear it out, or are `unread` as yet. */
  readonly objection?: Objection | "unread" | undefined
}

type StageReport = Extract<ReportLine, { readonly stage: string }>

/** Past this many held stops in a turn only `route chat` counts, so no string of new routes can go on for ever. */
const lastBlockToReroute = 8

const moveOn = (move: Transition, run: Run, skipped: boolean, processes: Processes): Transition => {
  const next = advance(run, skipped)
  if (next === undefined) return complete(move, run, "passed", skipped)
  return running(move, needsApproval(processes, sourceOf(run), run.stage) ? { ...next, approval: "awaited" } : next)
}

const fail = (move: Transition, run: Run, lackedReceipt?: boolean): Transition => {
  const counted = isCheck(run.stage) ? count(move, run, "failed_checks") : move
  const again = sendBack(run)
  if (again === undefined) return complete(counted, run, run.stage === "REVIEW" ? "findings" : "failed")
  return run.round < mostRounds ? running(counted, { ...again, lackedReceipt }) : complete(counted, run, "failed")
}

const shortfalls = { Missing: "missing", Stale: "stale", Failed: "failed", Passed: "passed" } as const

const proofOf = (evidence: Evidence, run: Run): Proof => {
  if (evidence._tag === "Unavailable") return { unchecked: evidence.reason }
  return "partial" in evidence && evidence._tag === (testsMustFail(run) ? "Failed" : "Passed")
    ? { command: evidence.command, passed: evidence._tag === "Passed", partial: evidence.partial }
    : { unchecked: shortfalls[evidence._tag] }
}

/** A pass that the receipts don't bear out is challenged once. Then it fails the team's check, or stands unchecked. */
const passOnEvidence = (move: Transition, run: Run, evidence: Evidence, settings: Settings): Reported => {
  const proof = proofOf(evidence, run)
  const { stage } = run
  const proven = { ...run, proofs: { ...run.proofs, [stage]: proof } }
  if (!("unchecked" in proof)) return moveOn(move, proven, false, settings.processes)
  if (evidence._tag !== "Unavailable") {
    if (!run.challenged) return { ...move, objection: evidence }
    if (settings.check !== undefined) {
      return fail(notify(move, { _tag: "Refused", stage, proof }), run, evidence._tag !== "Failed")
    }
  }
  const told = notify(count(move, run, "unchecked"), { _tag: "Unchecked", stage, proof })
  return moveOn(told, proven, false, settings.processes)
}

/** The agent knows a making stage by its name. A check, or a team's own brief, it must first have been given. */
const lacksBrief = (move: Transition, run: Run, report: StageReport, processes: Processes): boolean => {
  if (run.standing !== "unbriefed" || run.briefedAhead) return false
  if (teamBrief(processes, sourceOf(run), run.stage) !== undefined) return true
  // The routing table is brief enough for a lone stage, whose reply is the user's answer.
  if (!isCheck(run.stage) || needsNoReport(run) || report._tag === "Fail") return false
  return report._tag === "Pass" || needsOf(run.change, processes).length + openNeeds(move.session, processes).length > 0
}

/** The run that a report is about. After the user's correction, that is the stage that they were shown. */
const runReportedOn = (run: Run | undefined, { stage }: StageReport): Run | undefined => {
  if (run === undefined || run.approval === "awaited") return undefined
  if (stage === run.stage) return { ...run, approval: undefined }
  const shown = run.approval === "asked" ? moveTo(run, run.done.length - 1) : undefined
  return shown?.stage === stage ? { ...shown, standing: "owed" } : undefined
}

const applyVerdict = (
  before: Transition,
  report: StageReport,
  evidence: Evidence | undefined,
  settings: Settings,
): Reported => {
  const { processes } = settings
  const move = handToChecks(before, processes)
  const run = runReportedOn(activeRun(move.session), report)
  if (run === undefined || lacksBrief(move, run, report, processes)) return before
  if (report._tag === "Fail") return fail(move, run)
  if (run.verdict === "fail") return fail(notify(move, { _tag: "Outweighed", stage: run.stage }), run)
  if (report._tag === "Skip") {
    if (isRequired(run, run.stage, settings)) return before
    return moveOn(notify(move, { _tag: "Skipped", stage: run.stage, reason: report.reason }), run, true, processes)
  }
  if (!takesReceipt(run.stage)) return moveOn(move, run, false, processes)
  return evidence === undefined
    ? { ...move, objection: "unread" }
    : passOnEvidence(running(move, run), run, evidence, settings)
}

/** The agent may overrule a guess, but not walk away from checks that the change or the team asks for. */
const isBinding = (run: Run, settings: Settings): boolean =>
  needsOf(run.change, settings.processes).length > 0 ||
  (run.done.length > 0 && [run.stage, ...run.ahead].some((stage) => isRequired(run, stage, settings)))

const route = (move: Transition, pipeline: PipelineId, settings: Settings): Transition => {
  const { state, classification, plan, blocks } = move.session
  const current = "run" in state ? state.run : undefined
  if (isUsersChoice(move.session) || plan === "drafting" || pipeline === current?.pipeline) return move
  if (state.status === "ACTIVE" && isBinding(state.run, settings)) return move

  const run = startRun(settings.processes, pipeline, "agent")
  if (run === undefined)
    return state.status === "ACTIVE" ? notify(abandon(move), { _tag: "Left", run: state.run }) : move
  if (blocks >= lastBlockToReroute) return move
  const overrulesChat = state.status === "IDLE" && classification?.pipeline === "chat"
  return begin(overrulesChat ? correct(move) : abandon(move), plan === "approved" ? pastPlanning(run) : run)
}

/** `evidence` is what the reply's receipts show, once they have been read. */
export const applyReports = (
  start: Transition,
  reports: ReadonlyArray<ReportLine>,
  evidence: Evidence | undefined,
  settings: Settings,
): Reported =>
  reports.reduce((move: Reported, report) => {
    if (move.objection !== undefined || report._tag === "Wait") return move
    return report._tag === "Route"
      ? route(move, report.pipeline, settings)
      : applyVerdict(move, report, evidence, settings)
  }, start)
