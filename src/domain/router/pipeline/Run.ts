import * as Schema from "effect/Schema"
import { type PipelineId, pipelineIds } from "../routing/Pipeline.js"
import { type Processes, stagesOf } from "./Process.js"

/** The first pass through DEV is round 1. A check that fails in the last round ends the pipeline. */
export const mostRounds = 3

const StageName = Schema.String

/** One pipeline on its way. It keeps its own stages, so a config edited meanwhile can't move it. */
export const Run = Schema.Struct({
  pipeline: Schema.Literal(...pipelineIds),
  /** Who chose it. The user's choice is never overruled, skipped through or left to lapse. */
  origin: Schema.Literal("user", "router", "agent"),
  done: Schema.Array(Schema.Struct({ stage: StageName, skipped: Schema.Boolean })),
  stage: StageName,
  ahead: Schema.Array(StageName),
  round: Schema.Number,
  /** Prompts since the agent last reported or said that it waits. */
  quietTurns: Schema.Number,
  /** The check that sent this round back to DEV. */
  sentBackBy: Schema.optional(StageName),
  /**
   * Where the agent stands with the current stage:
   * - `unbriefed`: it has not been given the brief yet
   * - `owed`: it has, and should report at its next stop
   * - `reminded`: it stopped with no report and was reminded once
   * - `waiting`: it waits for the user or a background task, and owes the stage after that
   * - `aside`: the user turned to something else, so nothing is owed
   */
  standing: Schema.Literal("unbriefed", "owed", "reminded", "waiting", "aside"),
})
export type Run = typeof Run.Type

/** Undefined for a pipeline with no stages. */
export const startRun = (processes: Processes, pipeline: PipelineId, origin: Run["origin"]): Run | undefined => {
  const [stage, ...ahead] = stagesOf(processes, pipeline)
  return stage === undefined
    ? undefined
    : { pipeline, origin, done: [], stage, ahead, round: 1, quietTurns: 0, standing: "unbriefed" }
}

export const allStages = (run: Run): ReadonlyArray<string> => [
  ...run.done.map(({ stage }) => stage),
  run.stage,
  ...run.ahead,
]

/** On to the next stage; undefined after the last. */
export const advance = (run: Run, skipped: boolean): Run | undefined => {
  const [stage, ...ahead] = run.ahead
  return stage === undefined
    ? undefined
    : {
        ...run,
        done: [...run.done, { stage: run.stage, skipped }],
        stage,
        ahead,
        quietTurns: 0,
        standing: "unbriefed",
      }
}

/** Back to the latest DEV for another round; undefined where no DEV came before. */
export const sendBack = (run: Run): Run | undefined => {
  const at = run.done.findLastIndex(({ stage }) => stage === "DEV")
  if (at < 0) return undefined
  return {
    ...run,
    done: run.done.slice(0, at),
    stage: "DEV",
    ahead: allStages(run).slice(at + 1),
    round: run.round + 1,
    quietTurns: 0,
    sentBackBy: run.stage,
    standing: "unbriefed",
  }
}

/** A plan that the user approved counts as PLAN and ARCH. */
export const pastPlanning = (run: Run): Run => {
  const next = run.stage === "PLAN" || run.stage === "ARCH" ? advance(run, false) : undefined
  return next === undefined ? run : pastPlanning(next)
}
