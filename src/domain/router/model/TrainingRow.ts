import type { Example } from "../../classifier/linear/encode.js"
import { type PipelineId, pipelineIds } from "../routing/Pipeline.js"
import type { Request } from "../routing/Request.js"

/** A request with its right answer. */
export interface Lesson extends Request {
  readonly route: PipelineId
  /** Other pipelines that a careful engineer would accept. */
  readonly alsoOk: ReadonlyArray<PipelineId>
  /** Lessons of one conversation resemble each other, so a model is never checked on one that it has seen part of. */
  readonly conversation: string
}

export const accepts = ({ route, alsoOk }: Lesson, pipeline: PipelineId): boolean =>
  pipeline === route || alsoOk.includes(pipeline)

export const labelsOf = ({ route, alsoOk }: Lesson): Pick<Example, "label" | "alsoRight"> => ({
  label: pipelineIds.indexOf(route),
  alsoRight: alsoOk.filter((pipeline) => pipeline !== route).map((pipeline) => pipelineIds.indexOf(pipeline)),
})
