import type { Adapter, Hook } from "../Adapter.js"
import { asBlock, sessionEnd, sessionStartWith } from "../commonHooks.js"
import { parentIn, readEdit, readPrompt, readStop } from "./events.js"

/** The nested form that other hosts take is ignored here. */
const asContext: Hook["tell"] = (additionalContext) => ({ additionalContext })

export const copilot: Adapter = {
  name: "Copilot CLI",
  folder: ({ COPILOT_HOME }, home) => (COPILOT_HOME ? [COPILOT_HOME] : [home, ".copilot"]),
  hookFile: { user: "hooks/turnout.json", project: ".github/hooks/turnout.json" },
  environmentFiles: [],
  sessionVariable: "COPILOT_AGENT_SESSION_ID",
  projectVariable: "COPILOT_PROJECT_DIR",
  hooks: {
    UserPromptSubmit: { read: readPrompt, tell: asContext },
    Stop: { read: readStop, tell: asBlock },
    // A fork starts as a resume, and its note may reach the transcript only later. So any resume may be a fork.
    SessionStart: { ...sessionStartWith(parentIn, "resume"), tell: asContext },
    PreCompact: { read: () => ({ _tag: "Context", change: "compacting" }) },
    PostToolUse: { matcher: "Edit|Write", read: readEdit },
    // `/clear` is reported as an exit.
    SessionEnd: sessionEnd,
  },
  notify: (message) => ({ type: "progress", message }),
  notifiesApart: true,
  transcriptFile: (session) => `session-state/${session}/events.jsonl`,
  // An agent that was started from its shell has `COPILOT_CLI` too, but only its hooks get this variable.
  isSenderOf: (raw, { COPILOT_PROJECT_DIR }) => COPILOT_PROJECT_DIR !== undefined && "timestamp" in raw,
  repliesAccumulate: false,
  blockCap: 8,
  toolCallResetsCap: false,
  tableLifetime: Number.POSITIVE_INFINITY,
  planModeIn: "transcript",
  askTool: "ask_user",
  hasSubagents: false,
  setup: () => import("./setup.js"),
  history: () => import("./history.js"),
}
