import type { PipelineId } from "../routing/Pipeline.js"

export interface Candidate {
  readonly pipeline: PipelineId
  /** The chance that this pipeline is acceptable. Several can be, so the chances need not add up to 1. */
  readonly confidence: number
}

/** The model's best pipeline for a request. */
export interface Guess extends Candidate {
  /** All pipelines, the best first. */
  readonly ranking: ReadonlyArray<Candidate>
}

/** A word of the request that spoke for the guess. */
export interface WeightedWord {
  readonly text: string
  readonly from: "prompt" | "previous-turn"
  /** Above 0, and comparable within one request. */
  readonly weight: number
}

/** The confidence from which the model decides a light pipeline alone: about the lowest at which under 5% are wrong. */
export const defaultThreshold = 0.88
