/** Raising: a change that needs more checks than it got is sent on to them. */
import type { PipelineId } from "../routing/Pipeline.js"
import type { Settings } from "../routing/Settings.js"
import { combine } from "./Change.js"
import { hasStage, isRequired, isUsersChoice, meets, type Need, needsOf, openNeeds, stagesNeeded } from "./needs.js"
import { needsApproval, type Processes } from "./Process.js"
import { advance, allStages, checksOf, hasReachedChecks, isPastDev, moveTo, type Run, sourceOf } from "./Run.js"
import { activeRun } from "./Session.js"
import { type StageName, takesReceipt } from "./Stage.js"
import { correct, count, notify, running, type Transition, update } from "./Transition.js"

const withChange = (move: Transition, run: Run): Transition =>
  update(running(move, { ...run, change: combine(run.change, move.session.change) }), { change: undefined })

/**
 * More than a small change of code after the tests passed leaves their stage unchecked, since the receipt was of other
 * code. E2E is the exception: it writes tests, and runs them itself.
 */
const voidReceipts = (move: Transition, processes: Processes): Transition => {
  const run = activeRun(move.session)
  if (run === undefined || run.stage === "E2E" || needsOf(move.session.change, processes).length === 0) return move
  const stage = run.done.findLast(({ stage: name }) => takesReceipt(name))?.stage
  const earlier = stage === undefined ? undefined : run.proofs?.[stage]
  if (stage === undefined || earlier === undefined || "unchecked" in earlier || !earlier.passed) return move
  const proofs: Run["proofs"] = { ...run.proofs, [stage]: { unchecked: "stale" } }
  return count(running(move, { ...run, proofs }), run, "unchecked")
}

/** Hands the open edits to the running pipeline, if it has reached its checks and they are the ones needed. */
export const handToChecks = (move: Transition, processes: Processes): Transition => {
  const run = activeRun(move.session)
  if (run === undefined || move.session.change === undefined || !hasReachedChecks(run)) return move
  if (!openNeeds(move.session, processes).every((need) => meets(run, need, processes))) return move
  const voided = voidReceipts(move, processes)
  return withChange(voided, activeRun(voided.session) ?? run)
}

/** The run's own checks and the needed ones, each with the pipeline whose brief applies. A path's brief wins. */
const mergedChecks = (
  run: Run | undefined,
  unmet: ReadonlyArray<Need>,
  processes: Processes,
): ReadonlyMap<StageName, PipelineId> => {
  const checks = new Map<StageName, PipelineId>()
  for (const need of unmet.toReversed()) {
    for (const stage of stagesNeeded(processes, need)) {
      if (run === undefined || !hasStage(run, need, stage, processes)) checks.set(stage, need.pipeline)
      else if (checksOf(run).includes(stage) && !checks.has(stage)) checks.set(stage, sourceOf(run, stage))
    }
  }
  if (run !== undefined) for (const stage of checksOf(run)) checks.set(stage, checks.get(stage) ?? sourceOf(run, stage))
  return checks
}

/** A run at the first of the merged checks, with the work so far as its DEV. */
const raisedRun = (move: Transition, pipeline: PipelineId, checks: ReadonlyMap<StageName, PipelineId>): Run => {
  const run = activeRun(move.session)
  const made = run && isPastDev(run) ? run.done.slice(0, allStages(run).length - checksOf(run).length) : undefined
  const done = made ?? [{ stage: "DEV", skipped: false }]
  const [stage = "REVIEW", ...ahead] = checks.keys()
  const sources = done.map(({ stage: name }) => [name, run && made ? sourceOf(run, name) : pipeline] as const)
  return {
    pipeline,
    origin: isUsersChoice(move.session) ? "user" : "router",
    done,
    stage,
    ahead,
    sources: Object.fromEntries([...sources, ...checks]),
    round: run?.round ?? 1,
    change: run?.change,
    standing: "unbriefed",
    quietTurns: 0,
    reported: run?.reported,
  }
}

/** The line that gives the reason takes the place of any that began or ended a run in the same stop. */
const announce = (move: Transition, run: Run, need: Need): Transition => {
  const notices = move.notices.filter(({ _tag }) => _tag !== "Started" && _tag !== "Ended" && _tag !== "Left")
  return notify({ ...move, notices }, { _tag: "Raised", run, need })
}

/** Starts the checks afresh: the running pipeline's own where they meet the needs, and otherwise those needed too. */
const startChecks = (move: Transition, needs: ReadonlyArray<Need>, processes: Processes): Transition => {
  const before = activeRun(move.session)
  const unmet = needs.filter((need) => before === undefined || !meets(before, need, processes))
  const [need] = [...unmet, ...needs]
  if (need === undefined) return move
  const marked = update(move, { raised: true })
  const own = before && unmet.length === 0 && moveTo(before, allStages(before).length - checksOf(before).length)
  if (own) return announce(withChange(marked, own), own, need)

  const run = raisedRun(move, need.pipeline, mergedChecks(before, unmet, processes))
  const left = before === undefined ? marked : count(marked, before, "cancelled")
  const wasWrong = !isUsersChoice(move.session) && move.session.classification?.pipeline !== run.pipeline
  const counted = count(count(wasWrong ? correct(left) : left, run, "started"), run, "raised")
  return announce(withChange(counted, run), run, need)
}

/** Counts work that came with no report as DEV, unless that would pass over a stage that is required. */
const countAsDev = (move: Transition, run: Run, needs: ReadonlyArray<Need>, settings: Settings): Transition => {
  const { processes } = settings
  const at = allStages(run).indexOf("DEV")
  if (at < 0 || hasReachedChecks(run)) return startChecks(move, needs, processes)
  const passedOver = allStages(run).slice(run.done.length, at)
  const isInTheWay =
    isPastDev(run) ||
    passedOver.some((stage) => isRequired(run, stage, settings)) ||
    needsApproval(processes, sourceOf(run, "DEV"), "DEV")
  if (isInTheWay) return move
  const next = advance(moveTo(run, at, true) ?? run, false)
  if (next === undefined) return startChecks(move, needs, processes)
  // A team's own stage may stand between DEV and the checks.
  return hasReachedChecks(next) ? startChecks(running(move, next), needs, processes) : running(move, next)
}

/**
 * Sends the open edits on to the checks that they need, at most once a turn. `isUnreported` says that they are work
 * which the agent ended with no report.
 */
export const raise = (move: Transition, isUnreported: boolean, settings: Settings): Transition => {
  const { processes } = settings
  const needs = move.session.raised ? [] : openNeeds(move.session, processes)
  if (needs.length === 0) return move
  const run = activeRun(move.session)
  if (run === undefined) return startChecks(move, needs, processes)
  if (isUnreported) return countAsDev(move, run, needs, settings)
  const fallsShort = hasReachedChecks(run) && needs.some((need) => !meets(run, need, processes))
  return fallsShort ? startChecks(move, needs, processes) : move
}
