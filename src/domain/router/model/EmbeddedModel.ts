import { type Bag, type Linear, score, softmax } from "../../classifier/linear/Linear.js"
import { lengthOf, type Reader } from "../../classifier/text/passage.js"
import type { Request } from "../routing/Decision.js"
import { pipelineIds } from "../routing/Pipeline.js"
import { familiarity } from "./familiarity.js"
import { type ParsedRequest, parseRequest, routeBags, wordingBags } from "./features.js"
import type { Candidate, Guess } from "./Guess.js"
import { withSecondAsk } from "./secondAsk.js"

/** What one user's own labels add to the shipped logits. Keys are hashes of words, so it outlives an upgrade. */
export interface Personal {
  readonly routes: Linear
  /** Divides the sum of both. */
  readonly temperature: number
}

/** The embedded model. Classes are numbered as in `pipelineIds`. */
export interface EmbeddedModel {
  readonly reader: Reader
  /** Class 1 where a prompt only carries on the turn before. */
  readonly continuation: Linear
  /** Its logits are calibrated. */
  readonly routes: Linear
  /** What a single clause asks to have edited, numbered as in `edits`. */
  readonly clauses: Linear
  /** This and the next two are explained in calibration.ts. */
  readonly prior: ReadonlyArray<number>
  readonly lengthSlopes: ReadonlyArray<number>
  /** For each best route, how often each route is acceptable too. */
  readonly acceptance: ReadonlyArray<ReadonlyArray<number>>
  readonly personal?: Personal | undefined
}

export const bagsOf = (continuation: Linear, parsed: ParsedRequest): ReadonlyArray<Bag> => {
  const wording = wordingBags(parsed)
  const [, carriesOn = 0] = softmax(score(continuation, wording))
  return routeBags(parsed, wording, carriesOn)
}

/** In tokens. */
const usualLength = 20
/** The longer a prompt, the more of its words are its project's own and mislead. A power of its length. */
const doubtOfLength = 0.2

export const shippedLogits = (
  model: EmbeddedModel,
  parsed: ParsedRequest,
  bags: ReadonlyArray<Bag>,
): ReadonlyArray<number> => {
  const length = Math.log((lengthOf(parsed.prompt) + 1) / usualLength)
  const prior = model.prior.map((logit, route) => logit + length * (model.lengthSlopes[route] ?? 0))
  const sharpness = Math.exp(-doubtOfLength * Math.max(-1, length))
  return score(model.routes, bags, prior).map((logit) => logit * sharpness)
}

export const logitsOf = (model: EmbeddedModel, parsed: ParsedRequest): ReadonlyArray<number> => {
  const { continuation, personal } = model
  const bags = bagsOf(continuation, parsed)
  const shipped = shippedLogits(model, parsed, bags)
  return personal ? score(personal.routes, bags, shipped).map((logit) => logit / personal.temperature) : shipped
}

/** Ranks the pipelines by the chance that each is acceptable, whichever is the very best. */
export const guessFrom = (model: EmbeddedModel, parsed: ParsedRequest): Guess => {
  const chances = withSecondAsk(softmax(logitsOf(model, parsed)), parsed.prompt, model)
  const trust = familiarity(parsed.prompt, model.routes, model.personal?.routes)
  const acceptable = (route: number): number =>
    chances.reduce((sum, chance, best) => sum + chance * (model.acceptance[best]?.[route] ?? 0), 0)
  const ranking = pipelineIds
    .map((pipeline, route): Candidate => ({ pipeline, confidence: trust * Math.min(1, acceptable(route)) }))
    .sort((a, b) => b.confidence - a.confidence)
  const [{ pipeline, confidence } = { pipeline: "chat" as const, confidence: 0 }] = ranking
  return { pipeline, confidence, ranking }
}

export const guess = (model: EmbeddedModel, request: Request): Guess =>
  guessFrom(model, parseRequest(request, model.reader))
