/** What the state machine needs to know of a host. */
export interface Abilities {
  /** How many stops in a row the host lets a hook hold. */
  readonly blockCap: number
  /** Whether a tool call starts that count again. If not, a held stop past the cap is sure to be lost. */
  readonly toolCallResetsCap: boolean
  /** Whether a stop's reply also holds the replies of the turn's earlier, held stops. */
  readonly repliesAccumulate: boolean
  /** How many prompts the routing table is trusted to stay in context for. A host may compact without saying so. */
  readonly tableLifetime: number
  /** Where the host says that it is in plan mode. */
  readonly planModeIn: "event" | "transcript" | "nowhere"
  /** The host's tool for asking the user, where it has one. */
  readonly askTool: string | undefined
  /** Whether our reviewer and tester subagents are installed there. */
  readonly hasSubagents: boolean
}
