export const hostIds = ["claude", "codex", "gemini"] as const
export type HostId = (typeof hostIds)[number]

/** All that differs between the hosts. */
export interface Host {
  readonly name: string
  /** The host's names of the events that we hook. */
  readonly events: { readonly prompt: string; readonly stop: string; readonly compacting?: string }
  /** The stop event's field for the agent's reply. */
  readonly replyField: "last_assistant_message" | "prompt_response"
  /** Whether that field also holds the replies of the turn's earlier, blocked stops. */
  readonly repliesAccumulate: boolean
  /** How many blocked stops in a row the host honours, with no tool call between them. */
  readonly blockCap: number
  /** How many prompts the table is trusted to stay in context for. Gemini CLI compacts without saying so. */
  readonly tableLifetime: number
  /** Where the host says that it is in plan mode. */
  readonly planModeIn: "event" | "transcript" | "nowhere"
  readonly askTool: string | undefined
  /** Whether our reviewer and tester subagents are installed there. */
  readonly hasSubagents: boolean
}

const unlimited = Number.POSITIVE_INFINITY

export const hosts: Readonly<Record<HostId, Host>> = {
  claude: {
    name: "Claude Code",
    events: { prompt: "UserPromptSubmit", stop: "Stop" },
    replyField: "last_assistant_message",
    repliesAccumulate: false,
    blockCap: 8,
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
    tableLifetime: 25,
    planModeIn: "nowhere",
    askTool: "ask_user",
    hasSubagents: false,
  },
}

export const hostNamed = (name: string | undefined): HostId | undefined => hostIds.find((id) => id === name)
