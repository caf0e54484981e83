import * as Schema from "effect/Schema"
import { treeProblems } from "../check/Evidence.js"
import { type PipelineId, pipelineIds } from "../routing/Pipeline.js"
import { Change } from "./Change.js"
import { type Processes, stagesOf } from "./Process.js"
import { fromFirstCheck, type StageName, takesReceipt } from "./Stage.js"

/** The first pass through DEV is round 1. A check that fails in the last round ends the pipeline. */
export const mostRounds = 3

const Flag = Schema.optional(Schema.Boolean)

/** What stood behind a pass of TEST or VERIFY: a run of `turnout check`, or the reason why there was none. */
export const Proof = Schema.Union(
  Schema.Struct({ command: Schema.String, passed: Schema.Boolean, partial: Schema.Boolean }),
  Schema.Struct({ unchecked: Schema.Literal("missing", "stale", "failed", "passed", "no-command", ...treeProblems) }),
)
export type Proof = typeof Proof.Type

/** One pipeline on its way. It keeps its own stages, so a config edited meanwhile can't move it. */
export const Run = Schema.Struct({
  pipeline: Schema.Literal(...pipelineIds),
  /** Who chose it. The user's choice is never overruled, skipped through or left to lapse. */
  origin: Schema.Literal("user", "router", "agent"),
  done: Schema.Array(Schema.Struct({ stage: Schema.String, skipped: Schema.Boolean })),
  stage: Schema.String,
  ahead: Schema.Array(Schema.String),
  /** In a raised run, the pipeline that each stage came from. */
  sources: Schema.optional(Schema.Record({ key: Schema.String, value: Schema.Literal(...pipelineIds) })),
  round: Schema.Number,
  /** The check that sent this round back to DEV. */
  sentBackBy: Schema.optional(Schema.String),
  /** Whether it did so only for want of a valid receipt, and found nothing to mend. */
  lackedReceipt: Flag,
  /** The edits that this run's checks have taken on. */
  change: Schema.optional(Change),
  /** By stage. */
  proofs: Schema.optional(Schema.Record({ key: Schema.String, value: Proof })),

  /**
   * Where the agent stands with the current stage:
   * - `unbriefed`: it has not been given the brief yet
   * - `owed`: it has, and should report at its next stop
   * - `reminded`: it stopped with no report and was reminded once
   * - `waiting`: it waits for the user or a background task, and owes the stage after that
   * - `aside`: the user turned to something else, so nothing is owed
   */
  standing: Schema.Literal("unbriefed", "owed", "reminded", "waiting", "aside"),
  /** Whether it has been told once that its receipt for this stage won't do. */
  challenged: Flag,
  /** What our own reviewer or tester last said of this stage. */
  verdict: Schema.optional(Schema.Literal("pass", "fail")),
  /** Set while the stage before needs the user's go-ahead: `awaited` until they answer, then `asked` of the agent. */
  approval: Schema.optional(Schema.Literal("awaited", "asked")),

  /** Prompts since the agent last reported or said that it waits. */
  quietTurns: Schema.Number,
  /** Whether the agent has written any report line in this run. */
  reported: Flag,
  /** Whether it has been told how to report, and should still know. */
  taught: Flag,
  /** Whether it has been given the briefs of the stages ahead too. */
  briefedAhead: Flag,
})
export type Run = typeof Run.Type

/** Undefined for a pipeline with no stages. */
export const startRun = (processes: Processes, pipeline: PipelineId, origin: Run["origin"]): Run | undefined => {
  const [stage, ...ahead] = stagesOf(processes, pipeline)
  if (stage === undefined) return undefined
  return { pipeline, origin, done: [], stage, ahead, round: 1, quietTurns: 0, standing: "unbriefed" }
}

export const allStages = (run: Run): ReadonlyArray<StageName> => [
  ...run.done.map(({ stage }) => stage),
  run.stage,
  ...run.ahead,
]

/** The pipeline whose brief and rules apply to one of the run's stages. */
export const sourceOf = (run: Run, stage: StageName = run.stage): PipelineId => run.sources?.[stage] ?? run.pipeline

export const isPastDev = (run: Run): boolean => run.done.some(({ stage }) => stage === "DEV")

/** The stages that judge DEV's work, and those after them. None where the run has no DEV. */
export const checksOf = (run: Run): ReadonlyArray<StageName> =>
  allStages(run).includes("DEV") ? fromFirstCheck(allStages(run)) : []

export const hasReachedChecks = (run: Run): boolean => checksOf(run).length > run.ahead.length

/** A lone stage has nothing to hand over to, so the end of the reply ends it. */
export const needsNoReport = (run: Run): boolean => allStages(run).length === 1 && !takesReceipt(run.stage)

/** In `test-first`, the tests are written before the code, and pass their stage by failing. */
export const testsMustFail = (run: Run, stage: StageName = run.stage): boolean =>
  stage === "TEST" && sourceOf(run, stage) === "test-first" && !isPastDev(run)

/** The run at the stage with that index, which is new to the agent. Undefined past the last. */
export const moveTo = (run: Run, index: number, skipped = false): Run | undefined => {
  const all = allStages(run)
  const [stage, ...ahead] = all.slice(index)
  if (stage === undefined) return undefined
  const done = all.slice(0, index).map((name, at) => run.done[at] ?? { stage: name, skipped })
  const fresh = { challenged: undefined, verdict: undefined, approval: undefined }
  return { ...run, ...fresh, done, stage, ahead, quietTurns: 0, standing: "unbriefed" }
}

/** On to the next stage; undefined after the last. */
export const advance = (run: Run, skipped: boolean): Run | undefined => moveTo(run, run.done.length + 1, skipped)

/** Back to the latest DEV for another round; undefined where no DEV came before. */
export const sendBack = (run: Run): Run | undefined => {
  const at = run.done.findLastIndex(({ stage }) => stage === "DEV")
  const again = at < 0 ? undefined : moveTo(run, at)
  return again && { ...again, round: run.round + 1, sentBackBy: run.stage, briefedAhead: undefined }
}

/** A plan that the user approved counts as PLAN and ARCH. */
export const pastPlanning = (run: Run): Run => {
  const next = run.stage === "PLAN" || run.stage === "ARCH" ? advance(run, false) : undefined
  return next === undefined ? run : pastPlanning(next)
}
