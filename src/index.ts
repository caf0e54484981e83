export { type PipelineId, pipelineIds, pipelines, type Stage } from "./domain/routing/Pipeline.js"
