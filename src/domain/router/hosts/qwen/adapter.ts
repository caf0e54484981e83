import type { Adapter } from "../Adapter.js"
import { asBlock, asContext, asSystemMessage, sessionEnd } from "../commonHooks.js"
import { editingTools, readEdit, readPrompt, readStart, readStop } from "./events.js"

export const qwen: Adapter = {
  name: "Qwen Code",
  folder: ({ QWEN_HOME }, home) => (QWEN_HOME ? [QWEN_HOME] : [home, ".qwen"]),
  hookFile: { user: "settings.json", project: ".qwen/settings.json" },
  environmentFiles: [".env", ".qwen/.env", ".qwen/settings.json"],
  sessionVariable: "QWEN_CODE_SESSION_ID",
  projectVariable: "QWEN_PROJECT_DIR",
  hooks: {
    UserPromptSubmit: { read: readPrompt, tell: asContext },
    Stop: { read: readStop, tell: asBlock },
    SessionStart: { read: readStart, tell: asContext },
    PostToolUse: { matcher: editingTools.source, read: readEdit },
    SessionEnd: sessionEnd,
  },
  notify: asSystemMessage,
  repliesAccumulate: false,
  // The eighth ends the turn.
  blockCap: 7,
  toolCallResetsCap: false,
  tableLifetime: Number.POSITIVE_INFINITY,
  planModeIn: "event",
  askTool: "ask_user_question",
  hasSubagents: false,
  setup: () => import("./setup.js"),
  history: () => import("./history.js"),
}
