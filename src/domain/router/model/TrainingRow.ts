import type { Example } from "../../classifier/linear/encode.js"
import type { Request } from "../routing/Decision.js"
import { type PipelineId, pipelineIds } from "../routing/Pipeline.js"

/** A request with its right answer. */
export interface TrainingRow extends Request {
  readonly route: PipelineId
  /** Other pipelines that a careful engineer would accept. */
  readonly alsoOk: ReadonlyArray<PipelineId>
  /** Rows of one conversation resemble each other, so a model is never checked on one that it has seen part of. */
  readonly conversation: string
}

/** A row of the shipped model's corpus, which also says whether its prompt only carries on the turn before. */
export interface CorpusRow extends TrainingRow {
  readonly continues: boolean
}

export const accepts = ({ route, alsoOk }: TrainingRow, pipeline: PipelineId): boolean =>
  pipeline === route || alsoOk.includes(pipeline)

export const labelsOf = ({ route, alsoOk }: TrainingRow): Pick<Example, "label" | "alsoRight"> => ({
  label: pipelineIds.indexOf(route),
  alsoRight: alsoOk.filter((pipeline) => pipeline !== route).map((pipeline) => pipelineIds.indexOf(pipeline)),
})
