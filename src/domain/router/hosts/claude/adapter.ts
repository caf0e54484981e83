import type { Adapter } from "../Adapter.js"
import { asBlock, asContext, asSystemMessage, sessionStart } from "../commonHooks.js"
import { listAt, textAt } from "../RawEvent.js"
import { asTyped } from "./prompt.js"

const isFinished = (task: unknown): boolean => /^(completed|failed|killed|stopped)$/.test(textAt(task, "status") ?? "")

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
      read: (raw) => ({
        _tag: "Stop",
        reply: raw.last_assistant_message ?? "",
        pending: listAt(raw, "background_tasks").every(isFinished) ? undefined : "subagent",
      }),
      tell: asBlock,
    },
    SessionStart: sessionStart,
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
