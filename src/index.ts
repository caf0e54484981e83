/** The keyword rules and exported classifiers, as plain functions. `turnout/effect` has every service as a Layer. */

import * as Effect from "effect/Effect"
import type { Decision } from "./domain/router/routing/Decision.js"
import { decideByRules, matchRule, type TaskType } from "./domain/router/routing/rules/rules.js"
import { screen } from "./domain/router/routing/screen.js"
import { parseThreshold, rulesThreshold } from "./domain/router/routing/threshold.js"
import { foldersIn } from "./layers/router/folders.js"
import { readStats } from "./layers/router/statsStore.js"
import type { LoadedClassifier } from "./loadClassifier.js"

export type { Decision, Source } from "./domain/router/routing/Decision.js"
export { type PipelineId, pipelineIds, pipelines, type Stage } from "./domain/router/routing/Pipeline.js"
export type { Classification, ClassifierInput } from "./domain/study/export/Export.js"
export type { LoadedClassifier, TaskType }

/** Callers in plain JavaScript may pass anything. */
const textOf = (prompt: unknown): string => (typeof prompt === "string" ? prompt : "")

/** The kind of task that a prompt asks for, by the keyword rules alone. */
export const classify = (prompt?: string | null): TaskType => matchRule(textOf(prompt)).taskType

const storedThreshold: Effect.Effect<number> = Effect.suspend(() => readStats(foldersIn(process.env), "rules")).pipe(
  Effect.map(({ recentWindow = [] }) => recentWindow),
  Effect.orElseSucceed(() => []),
  Effect.map(rulesThreshold),
)

/**
 * The confidence under which the rules hand a prompt on: `VIBE_CLASSIFIER_THRESHOLD` where it is set, else 0.7, or
 * 0.5 once over 30% of their recent decisions were corrected.
 */
export const getAdaptiveThreshold = (): number =>
  parseThreshold(process.env.VIBE_CLASSIFIER_THRESHOLD) ?? Effect.runSync(storedThreshold)

/** The pipeline for a prompt: from its tag, or else by the rules. It stores nothing and calls no server. */
export const classifyWithConfidence = (prompt?: string | null): Decision => {
  const { text, decision } = screen(textOf(prompt))
  return decision ? { ...decision } : decideByRules(text, getAdaptiveThreshold())
}

/** Opens a file that `turnout study export` wrote. Its code loads on demand, so the keyword rules stay quick to import. */
export const loadClassifier = async (file: string | URL): Promise<LoadedClassifier> =>
  (await import("./loadClassifier.js")).loadClassifier(file)
