import { type PipelineId, pipelines, type Stage } from "../routing/Pipeline.js"

type Briefs = { readonly [S in Stage]?: string | undefined }

/** A team's changes to the built-in pipelines. */
export interface Process {
  readonly pipelines?:
    | {
        readonly [Id in PipelineId]?:
          | { readonly stages?: ReadonlyArray<Stage> | undefined; readonly briefs?: Briefs | undefined }
          | undefined
      }
    | undefined
  readonly briefs?: Briefs | undefined
}

/** The processes in force, the nearest first: the repository's, then the user's. */
export type Processes = ReadonlyArray<Process>

const nearest = <A>(processes: Processes, pick: (process: Process) => A | undefined): A | undefined =>
  processes.map(pick).find((value) => value !== undefined)

export const stagesOf = (processes: Processes, id: PipelineId): ReadonlyArray<Stage> =>
  nearest(processes, (process) => process.pipelines?.[id]?.stages) ?? pipelines[id].stages

/** The team's own words for a stage, if it has any. */
export const teamBrief = (processes: Processes, id: PipelineId, stage: Stage): string | undefined =>
  nearest(processes, (process) => process.pipelines?.[id]?.briefs?.[stage] ?? process.briefs?.[stage])
