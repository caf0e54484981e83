/** What any host tells the router, and what the router answers. */
import type { SessionId } from "../pipeline/SessionId.js"
import type { HostId } from "./Host.js"

interface InSession {
  readonly host: HostId
  /** Without an id, nothing is remembered from one event to the next. */
  readonly sessionId?: SessionId | undefined
  /** The session that this one was forked from. It counts only until this one has a state of its own. */
  readonly parentId?: SessionId | undefined
  readonly cwd?: string | undefined
  readonly planMode?: boolean | undefined
  /** How the agent's shell must spell `turnout check`, where those two words would not work. */
  readonly checkCommand?: string | undefined
}

export interface PromptEvent extends InSession {
  readonly prompt: string
}

export interface StopEvent extends InSession {
  readonly reply: string
  /** What will bring the agent back with no prompt. A background shell is neither: a server may run all day. */
  readonly pending?: "subagent" | "wake-up" | undefined
}

export interface ContextEvent extends InSession {
  /** What became of the agent's context. `compacting` comes ahead of it, when nothing can be told to the agent. */
  readonly change: "started" | "resumed" | "compacted" | "compacting" | "cleared"
}

export interface EditedFile {
  /** Absolute, or relative to the event's `cwd`. */
  readonly path: string
  /** Added and removed lines together. */
  readonly lines: number
}

/** An editing tool succeeded, for the agent or for one of its subagents. */
export interface EditEvent extends InSession {
  readonly files: ReadonlyArray<EditedFile>
}

/** A subagent finished. `sessionId` is that of the agent that started it. */
export interface SubagentEvent extends InSession {
  /** The subagent's name, such as `turnout-reviewer`. */
  readonly agent: string
  readonly reply: string
}

export interface EndEvent extends InSession {
  /** A session that was `cleared` is over for good. One that was `closed` may be resumed. */
  readonly reason: "cleared" | "closed"
}

export type HookEvent = { readonly transcript: string | undefined } & (
  | ({ readonly _tag: "Prompt" } & PromptEvent)
  | ({ readonly _tag: "Stop" } & StopEvent)
  | ({ readonly _tag: "Context" } & ContextEvent)
  | ({ readonly _tag: "Edit" } & EditEvent)
  | ({ readonly _tag: "Subagent" } & SubagentEvent)
  | ({ readonly _tag: "End" } & EndEvent)
)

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
