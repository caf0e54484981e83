import type { Classification } from "../pipeline/Session.js"
import type { PipelineId } from "../routing/Pipeline.js"

/** `cancelled` is any pipeline left early on purpose: by a cancel, another tag or the agent's overrule. */
export const endings = ["finished", "failed", "lapsed", "cancelled"] as const
export type Ending = (typeof endings)[number]

/** Something that happened and that the stats count. */
export type StatsEvent =
  | { readonly _tag: "Decided" | "Corrected"; readonly classification: Classification }
  | { readonly _tag: "Started"; readonly pipeline: PipelineId }
  | { readonly _tag: "Ended"; readonly pipeline: PipelineId; readonly ending: Ending }
