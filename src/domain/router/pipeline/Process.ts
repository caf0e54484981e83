/** The pipelines as a team has changed them. */
import type { UserConfig } from "../config/ConfigFile.js"
import { type PipelineId, pipelines } from "../routing/Pipeline.js"
import type { StageName } from "./Stage.js"

/** One config file's changes to the built-in pipelines. */
export type Process = Pick<UserConfig, "pipelines" | "briefs" | "paths" | "small_change">

/** The processes in force, the nearest first: the repository's, then the user's. */
export type Processes = ReadonlyArray<Process>

const nearest = <A>(processes: Processes, pick: (process: Process) => A | undefined): A | undefined =>
  processes.map(pick).find((value) => value !== undefined)

export const teamStages = (processes: Processes, id: PipelineId): ReadonlyArray<StageName> | undefined =>
  nearest(processes, (process) => process.pipelines?.[id]?.stages)

export const stagesOf = (processes: Processes, id: PipelineId): ReadonlyArray<StageName> =>
  teamStages(processes, id) ?? pipelines[id].stages

/** The team's own words for a stage, if it has any. */
export const teamBrief = (processes: Processes, id: PipelineId, stage: StageName): string | undefined =>
  nearest(processes, (process) => process.pipelines?.[id]?.briefs?.[stage] ?? process.briefs?.[stage])

export const needsApproval = (processes: Processes, id: PipelineId, stage: StageName): boolean =>
  nearest(processes, (process) => process.pipelines?.[id]?.approve)?.includes(stage) ?? false

/** The globs in the order in which they are tried, each with its pipeline. */
export const pathRules = (processes: Processes): ReadonlyArray<readonly [string, PipelineId]> =>
  processes.flatMap(({ paths = {} }) => Object.entries(paths))

/** The largest change that needs no check. */
export const smallChange = (processes: Processes): { readonly files: number; readonly lines: number } => ({
  files: nearest(processes, (process) => process.small_change?.files) ?? 2,
  lines: nearest(processes, (process) => process.small_change?.lines) ?? 20,
})
