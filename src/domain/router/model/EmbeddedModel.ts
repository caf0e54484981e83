import { type Bag, type Linear, score, softmax } from "../../classifier/linear/Linear.js"
import { lengthOf, type Reader } from "../../classifier/text/passage.js"
import { pipelineIds } from "../routing/Pipeline.js"
import type { Request } from "../routing/Request.js"
import { familiarity } from "./familiarity.js"
import { type Reading, readRequest, routeBags, wordingBags } from "./features.js"
import type { Candidate, Guess } from "./Guess.js"

/** What one user's own labels add to the shipped logits. Keys are hashes of words, so it outlives an upgrade. */
export interface Personal {
  readonly routes: Linear
  /** Divides the sum of both. */
  readonly temperature: number
}

/** The embedded model. Classes are numbered as in `pipelineIds`. */
export interface Router {
  readonly reader: Reader
  /** Class 1 where a prompt only carries on the turn before. */
  readonly continuation: Linear
  /** Its logits are calibrated. */
  readonly routes: Linear
  /** This and the next two are explained in calibration.ts. */
  readonly prior: ReadonlyArray<number>
  readonly lengthSlopes: ReadonlyArray<number>
  /** For each best route, how often each route is acceptable too. */
  readonly acceptance: ReadonlyArray<ReadonlyArray<number>>
  readonly personal?: Personal | undefined
}

export const bagsOf = (continuation: Linear, reading: Reading): ReadonlyArray<Bag> => {
  const wording = wordingBags(reading)
  const [, carriesOn = 0] = softmax(score(continuation, wording))
  return routeBags(reading, wording, carriesOn)
}

/** In tokens. */
const usualLength = 20
/** The longer a prompt, the more of its words are its project's own and mislead. A power of its length. */
const doubtOfLength = 0.2

export const shippedLogits = (router: Router, reading: Reading, bags: ReadonlyArray<Bag>): ReadonlyArray<number> => {
  const length = Math.log((lengthOf(reading.prompt) + 1) / usualLength)
  const prior = router.prior.map((logit, route) => logit + length * (router.lengthSlopes[route] ?? 0))
  const sharpness = Math.exp(-doubtOfLength * Math.max(-1, length))
  return score(router.routes, bags, prior).map((logit) => logit * sharpness)
}

export const logitsOf = (router: Router, reading: Reading): ReadonlyArray<number> => {
  const { continuation, personal } = router
  const bags = bagsOf(continuation, reading)
  const shipped = shippedLogits(router, reading, bags)
  return personal ? score(personal.routes, bags, shipped).map((logit) => logit / personal.temperature) : shipped
}

/** Ranks the pipelines by the chance that each is acceptable, whichever is the very best. */
export const guessFrom = (router: Router, reading: Reading): Guess => {
  const chances = softmax(logitsOf(router, reading))
  const trust = familiarity(router, reading.prompt)
  const acceptable = (route: number): number =>
    chances.reduce((sum, chance, best) => sum + chance * (router.acceptance[best]?.[route] ?? 0), 0)
  const ranking = pipelineIds
    .map((pipeline, route): Candidate => ({ pipeline, confidence: trust * Math.min(1, acceptable(route)) }))
    .sort((a, b) => b.confidence - a.confidence)
  const [{ pipeline, confidence } = { pipeline: "chat" as const, confidence: 0 }] = ranking
  return { pipeline, confidence, ranking }
}

export const guess = (router: Router, request: Request): Guess => guessFrom(router, readRequest(request, router.reader))
