import type { Turn } from "../../tables/Turn.js"
import type { PipelineId } from "./Pipeline.js"

export const strategies = ["cascade", "rules", "main-agent"] as const
export type Strategy = (typeof strategies)[number]

export const sources = ["system", "explicit", "regex", "model", "pending-llm", "llm", "main-agent"] as const
export type Source = (typeof sources)[number]

export interface Decision {
  /** Where `source` is `main-agent` or `pending-llm`, only the best local guess. */
  readonly pipeline: PipelineId
  readonly confidence: number
  /** Who decided. */
  readonly source: Source
  /** The local rule behind the guess. Later layers never rewrite it. */
  readonly matchedRule: string
  /** Set where the remote layer answered, but with too little confidence to decide. */
  readonly remoteWasUnsure?: true
  /** Why the remote layer gave no answer, in one line that holds neither the key nor the prompt. */
  readonly remoteFailure?: string
}

export const systemDecision: Decision = { pipeline: "chat", confidence: 1, source: "system", matchedRule: "system" }

export const explicitDecision = (pipeline: PipelineId): Decision => ({
  pipeline,
  confidence: 1,
  source: "explicit",
  matchedRule: "explicit",
})

/** Whether the choice is the agent's. The rules' `default` knows nothing of the prompt, however sure it sounds. */
export const isLeftToAgent = ({ source, matchedRule }: Pick<Decision, "source" | "matchedRule">): boolean =>
  source === "main-agent" || source === "pending-llm" || (source === "regex" && matchedRule === "default")

/** What every layer of the router decides on. */
export interface Request {
  readonly prompt: string
  readonly previousTurn?: Turn | undefined
  /** Set where the prompt has been through `screen`, which found neither system text nor a tag that settles it. */
  readonly isScreened?: true
}
