/** Moves a session by the agent's reports, in order. One that doesn't fit where it stands is passed over. */
import type { PipelineId } from "../routing/Pipeline.js"
import { type Processes, teamBrief } from "./Process.js"
import type { ReportLine } from "./ReportLine.js"
import { advance, mostRounds, pastPlanning, type Run, sendBack, startRun } from "./Run.js"
import type { Outcome } from "./Session.js"
import { abandon, begin, correct, end, notify, running, type Transition } from "./Transition.js"

/** Past this many blocked stops in a turn only `route chat` counts, so no string of new routes can go on for ever. */
const lastBlockToReroute = 8

const complete = (step: Transition, run: Run, outcome: Outcome, lastSkipped = false): Transition =>
  notify(
    end(step, run, outcome === "failed" ? "failed" : "finished", { status: "COMPLETE", run, outcome, lastSkipped }),
    {
      _tag: "Ended",
      run,
      outcome,
    },
  )

const moveOn = (step: Transition, run: Run, skipped: boolean): Transition => {
  const next = advance(run, skipped)
  return next === undefined ? complete(step, run, "passed", skipped) : running(step, next)
}

const fail = (step: Transition, run: Run): Transition => {
  const again = sendBack(run)
  if (again === undefined) return complete(step, run, run.stage === "REVIEW" ? "findings" : "failed")
  return run.round < mostRounds ? running(step, again) : complete(step, run, "failed")
}

const route = (step: Transition, pipeline: PipelineId, processes: Processes): Transition => {
  const { state, classification, plan, blocks } = step.session
  const current = "run" in state ? state.run : undefined
  const isUsersChoice = classification?.source === "explicit" || current?.origin === "user"
  if (isUsersChoice || plan === "drafting" || pipeline === current?.pipeline) return step

  const run = startRun(processes, pipeline, "agent")
  if (run === undefined)
    return state.status === "ACTIVE" ? notify(abandon(step), { _tag: "Left", run: state.run }) : step
  if (blocks >= lastBlockToReroute) return step
  const overrulesChat = state.status === "IDLE" && classification?.pipeline === "chat"
  return begin(overrulesChat ? correct(step) : abandon(step), plan === "approved" ? pastPlanning(run) : run)
}

const applyReport = (step: Transition, report: ReportLine, processes: Processes): Transition => {
  if (report._tag === "Route") return route(step, report.pipeline, processes)
  const { state } = step.session
  if (state.status !== "ACTIVE" || report._tag === "Wait" || report.stage !== state.run.stage) return step
  const { run } = state
  // The agent may know our stages by their names, but not a team's own brief that it was never given.
  if (run.standing === "unbriefed" && teamBrief(processes, run.pipeline, run.stage) !== undefined) return step
  switch (report._tag) {
    case "Pass":
      return moveOn(step, run, false)
    case "Fail":
      return fail(step, run)
    case "Skip":
      if (run.origin === "user") return step
      return moveOn(notify(step, { _tag: "Skipped", stage: run.stage, reason: report.reason }), run, true)
  }
}

export const applyReports = (step: Transition, reports: ReadonlyArray<ReportLine>, processes: Processes): Transition =>
  reports.reduce((moved, report) => applyReport(moved, report, processes), step)
