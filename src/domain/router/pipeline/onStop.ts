/** What the end of an agent's reply does to a session. A step with an instruction blocks the stop. */

import { digestOf } from "../../base/text/digest.js"
import type { StopEvent } from "../hosts/HookEvent.js"
import { hosts } from "../hosts/Host.js"
import { applyReports } from "./applyReports.js"
import type { Processes } from "./Process.js"
import { planAtStop } from "./plan.js"
import { endsWithQuestion, type ReportLine, reportsIn } from "./ReportLine.js"
import { pastPlanning, type Run } from "./Run.js"
import { idle, type Session } from "./Session.js"
import { change, end, type Instruction, notify, running, stay, type Transition } from "./Transition.js"

/** The reply less what earlier stops of this turn have answered already. */
const unheard = ({ heard }: Session, reply: string): string =>
  heard !== undefined && digestOf(reply.slice(0, heard.length)) === heard.digest ? reply.slice(heard.length) : reply

/** A closing question is a wait only where the stage is on the agent's mind, and no verdict came with it. */
const asksUser = (run: Run, reply: string, reports: ReadonlyArray<ReportLine>): boolean =>
  run.standing !== "aside" && reports.every(({ _tag }) => _tag === "Route") && endsWithQuestion(reply)

/** Agents close most replies with an offer, and a server may run in the background all day. Neither holds for ever. */
const mostQuietTurns = 3

const pause = (step: Transition, run: Run): Transition =>
  running(step, run.standing === "unbriefed" ? run : { ...run, standing: "waiting" })

const block = (
  step: Transition,
  run: Run,
  _tag: Exclude<Instruction["_tag"], "Table" | "Pointer">,
  stop: StopEvent,
): Transition => ({
  ...change(running(step, run), {
    blocks: step.session.blocks + 1,
    heard: hosts[stop.host].repliesAccumulate ? { length: stop.reply.length, digest: digestOf(stop.reply) } : undefined,
  }),
  instruction: { _tag, run },
})

const letGo = (step: Transition, run: Run): Transition =>
  run.origin === "user"
    ? notify(running(step, { ...run, standing: "aside" }), { _tag: "Parked", run })
    : notify(end(step, run, "lapsed", idle), { _tag: "Lapsed", run })

const press = (step: Transition, run: Run, stop: StopEvent): Transition => {
  switch (run.standing) {
    case "unbriefed": {
      const isLastSureBlock = step.session.blocks + 1 === hosts[stop.host].blockCap && run.ahead.length > 0
      return block(step, { ...run, standing: "owed" }, isLastSureBlock ? "BriefAll" : "Brief", stop)
    }
    case "owed":
    case "waiting":
      return block(step, { ...run, standing: "reminded" }, "Reminder", stop)
    case "reminded":
    case "aside":
      return letGo(step, run)
  }
}

const withPlan = (session: Session, planMode: boolean): Transition => {
  const { state } = session
  const plan = planAtStop(session.plan, planMode)
  const step = plan === session.plan ? stay(session) : change(stay(session), { plan })
  return plan === "approved" && state.status === "ACTIVE" ? running(step, pastPlanning(state.run)) : step
}

export const onStop = (session: Session, stop: StopEvent, processes: Processes): Transition => {
  if (session.state.status === "COMPLETE" || session.state.status === "CANCELLED") return stay(session)
  const reply = unheard(session, stop.reply)
  const reports = reportsIn(reply)
  const step = applyReports(withPlan(session, stop.planMode === true), reports, processes)

  const { state } = step.session
  if (state.status !== "ACTIVE") return step
  const { run } = state
  if (reports.some(({ _tag }) => _tag === "Wait")) return pause(step, { ...run, quietTurns: 0 })
  if (run.standing === "aside") return letGo(step, run)
  if (stop.planMode) return pause(step, run)
  if (!stop.pending && !asksUser(run, reply, reports)) return press(step, run, stop)
  const isStalled = run.quietTurns >= mostQuietTurns
  if (isStalled && run.origin !== "user") return letGo(step, run)
  if (stop.pending && run.standing === "unbriefed") return notify(step, { _tag: "Held", run })
  return isStalled ? notify(pause(step, run), { _tag: "Parked", run }) : pause(step, run)
}
