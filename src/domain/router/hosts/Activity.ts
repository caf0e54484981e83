/** What can happen in a coding agent's session, in terms that are the same for every host. */
import type { SessionId } from "../pipeline/SessionId.js"

export interface InSession {
  /** Without an id, nothing is remembered from one event to the next. */
  readonly sessionId?: SessionId | undefined
  /** The session that this one was forked from. It counts only until this one has a state of its own. */
  readonly parentId?: SessionId | undefined
  readonly cwd?: string | undefined
  readonly planMode?: boolean | undefined
}

export interface Prompt extends InSession {
  readonly prompt: string
}

export interface Stop extends InSession {
  readonly reply: string
  /** What will bring the agent back with no prompt. A background shell is neither: a server may run all day. */
  readonly pending?: "subagent" | "wake-up" | undefined
  /** For a fork that started with no `parentId`: by its first stop the transcript names one. It reads that file. */
  readonly findParent?: (() => SessionId | undefined) | undefined
}

export interface ContextChange extends InSession {
  /** What became of the agent's context. `compacting` comes ahead of it, when nothing can be told to the agent. */
  readonly change: "started" | "resumed" | "compacted" | "compacting" | "cleared"
  /** Set on a session that may have resumed as a copy of another, whether or not `parentId` is known yet. */
  readonly isFork?: boolean | undefined
}

export interface EditedFile {
  /** Absolute, or relative to the event's `cwd`. */
  readonly path: string
  /** Added and removed lines together. */
  readonly lines: number
}

/** An editing tool succeeded, for the agent or for one of its subagents. */
export interface Edit extends InSession {
  readonly files: ReadonlyArray<EditedFile>
}

/** A subagent finished. `sessionId` is that of the agent that started it. */
export interface SubagentStop extends InSession {
  /** The subagent's name, such as `turnout-reviewer`. */
  readonly agent: string
  readonly reply: string
}

export interface End extends InSession {
  /** A session that was `cleared` is over for good. One that was `closed` may be resumed. */
  readonly reason: "cleared" | "closed"
}

export type Activity =
  | ({ readonly _tag: "Prompt" } & Prompt)
  | ({ readonly _tag: "Stop" } & Stop)
  | ({ readonly _tag: "Context" } & ContextChange)
  | ({ readonly _tag: "Edit" } & Edit)
  | ({ readonly _tag: "Subagent" } & SubagentStop)
  | ({ readonly _tag: "End" } & End)
