/** What any host tells the router, and what the router answers. */
import type { Activity, ContextChange, Prompt, Stop } from "./Activity.js"
import type { HostId } from "./Host.js"

interface FromHost {
  readonly host: HostId
  /** How the agent's shell must spell `turnout check`, where those two words would not work. */
  readonly checkCommand?: string | undefined
}

export type PromptEvent = FromHost & Prompt
export type StopEvent = FromHost & Stop
export type ContextEvent = FromHost & ContextChange
export type HookEvent = FromHost & Activity

/** What the controller has to say. */
export interface HookAnswer {
  /** For the agent. At a stop it means that the agent must go on. */
  readonly output: {
    readonly systemMessage: string
    /** Set on a reminder, which blocks the stop. Anything else goes on quietly, in a host that has a quiet way. */
    readonly insists?: true
  } | null
  /** One short line for the user. */
  readonly notice?: string | undefined
}

export const noAnswer: HookAnswer = { output: null }
