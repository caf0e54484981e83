import type { Classification } from "../pipeline/Session.js"
import type { PipelineId } from "../routing/Pipeline.js"

/** `lowered` ended as not needed. `cancelled` was left early on purpose: by a cancel, a tag, an overrule or a raise. */
export const endings = ["finished", "failed", "lapsed", "cancelled", "lowered"] as const

/** Runs that a change started, checking stages that failed, and stages that passed with no receipt. */
export const evidenceCounters = ["raised", "failed_checks", "unchecked"] as const

export const runCounters = ["started", ...endings, ...evidenceCounters] as const
export type RunCounter = (typeof runCounters)[number]

/** Something that happened and that the stats count. */
export type StatsEvent =
  | { readonly _tag: "Decided" | "Corrected"; readonly classification: Classification }
  | { readonly _tag: "Run"; readonly pipeline: PipelineId; readonly counter: RunCounter }
