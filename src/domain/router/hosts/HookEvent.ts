/** What any host tells the router, and what the router answers. */
import type { SessionId } from "../pipeline/SessionId.js"
import type { HostId } from "./Host.js"

interface InSession {
  readonly host: HostId
  /** No id, no state. */
  readonly sessionId?: SessionId | undefined
  readonly cwd?: string | undefined
  readonly planMode?: boolean | undefined
}

export interface PromptEvent extends InSession {
  readonly prompt: string
}

export interface StopEvent extends InSession {
  readonly reply: string
  /** Whether the host's background tasks still run. */
  readonly busy?: boolean | undefined
}

export interface ContextEvent extends InSession {
  /** What became of the agent's context. `compacting` comes ahead of it, when nothing can be told to the agent. */
  readonly change: "started" | "resumed" | "compacted" | "compacting" | "cleared"
}

export type HookEvent = { readonly transcript: string | undefined } & (
  | ({ readonly _tag: "Prompt" } & PromptEvent)
  | ({ readonly _tag: "Stop" } & StopEvent)
  | ({ readonly _tag: "Context" } & ContextEvent)
)

/** What the controller has to say. */
export interface Answer {
  /** For the agent. At a stop it means that the agent must go on. */
  readonly output: { readonly systemMessage: string } | null
  /** One short line for the user. */
  readonly notice?: string | undefined
}

export const noAnswer: Answer = { output: null }
