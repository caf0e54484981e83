import type { Adapter } from "../Adapter.js"
import { asBlock, asContext, asSystemMessage, sessionEnd, sessionStartWith, subagentStop } from "../commonHooks.js"
import { asTyped, editingTools, parentIn, pendingAt, readEdit } from "./events.js"

export const claude: Adapter = {
  name: "Claude Code",
  folder: ({ CLAUDE_CONFIG_DIR }, home) => (CLAUDE_CONFIG_DIR ? [CLAUDE_CONFIG_DIR] : [home, ".claude"]),
  hookFile: { user: "settings.json", project: ".claude/settings.json" },
  environmentFiles: [".claude/settings.json", ".claude/settings.local.json"],
  sessionVariable: "CLAUDE_CODE_SESSION_ID",
  projectVariable: "CLAUDE_PROJECT_DIR",
  hooks: {
    UserPromptSubmit: { read: ({ prompt }) => ({ _tag: "Prompt", prompt: asTyped(prompt ?? "") }), tell: asContext },
    Stop: {
      read: (raw, transcript) => ({
        _tag: "Stop",
        reply: raw.last_assistant_message ?? "",
        pending: pendingAt(raw),
        // After `--fork-session`, the transcript is first written once the prompt's hook has run.
        findParent: () => parentIn(transcript, raw),
      }),
      // Both make the agent go on. A block is the stronger, but the user sees it as a hook's error.
      tell: (text, at) => (at.insists ? asBlock : asContext)(text, at),
    },
    SessionStart: sessionStartWith(parentIn),
    PostToolUse: { matcher: editingTools.join("|"), read: readEdit },
    SubagentStop: subagentStop,
    SessionEnd: sessionEnd,
  },
  notify: asSystemMessage,
  repliesAccumulate: false,
  blockCap: 8,
  toolCallResetsCap: true,
  tableLifetime: Number.POSITIVE_INFINITY,
  planModeIn: "event",
  askTool: "AskUserQuestion",
  hasSubagents: true,
  setup: () => import("./setup.js"),
  history: () => import("./history.js"),
}
