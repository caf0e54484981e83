import type { Abilities } from "./Abilities.js"

export const hostIds = ["claude", "codex", "gemini"] as const
export type HostId = (typeof hostIds)[number]

/** All that differs between the hosts. */
export interface Host extends Abilities {
  readonly name: string
  /** The host's names of the events that we hook. */
  readonly events: { readonly prompt: string; readonly stop: string; readonly compacting?: string }
  /** The stop event's field for the agent's reply. */
  readonly replyField: "last_assistant_message" | "prompt_response"
}

const unlimited = Number.POSITIVE_INFINITY

export const hosts: Readonly<Record<HostId, Host>> = {
  claude: {
    name: "Claude Code",
    events: { prompt: "UserPromptSubmit", stop: "Stop" },
    replyField: "last_assistant_message",
    repliesAccumulate: false,
    blockCap: 8,
    toolCallResetsCap: true,
    tableLifetime: unlimited,
    planModeIn: "event",
    askTool: "AskUserQuestion",
    hasSubagents: true,
  },
  codex: {
    name: "Codex",
    events: { prompt: "UserPromptSubmit", stop: "Stop" },
    replyField: "last_assistant_message",
    repliesAccumulate: false,
    blockCap: unlimited,
    toolCallResetsCap: true,
    tableLifetime: unlimited,
    planModeIn: "transcript",
    askTool: undefined,
    hasSubagents: false,
  },
  gemini: {
    name: "Gemini CLI",
    events: { prompt: "BeforeAgent", stop: "AfterAgent", compacting: "PreCompress" },
    replyField: "prompt_response",
    repliesAccumulate: true,
    blockCap: unlimited,
    toolCallResetsCap: true,
    tableLifetime: 25,
    planModeIn: "nowhere",
    askTool: "ask_user",
    hasSubagents: false,
  },
}

export const hostNamed = (name: string | undefined): HostId | undefined => hostIds.find((id) => id === name)
