import type { Adapter } from "../Adapter.js"
import { asBlock, asContext, asSystemMessage, sessionEnd, sessionStart, withoutMentionedFiles } from "../commonHooks.js"
import { textAt } from "../RawEvent.js"
import { readToolResult } from "./events.js"

export const gemini: Adapter = {
  name: "Gemini CLI",
  folder: ({ GEMINI_CLI_HOME }, home) => [GEMINI_CLI_HOME || home, ".gemini"],
  hookFile: { user: "settings.json", project: ".gemini/settings.json" },
  environmentFiles: [".env", ".gemini/.env"],
  sessionVariable: undefined,
  projectVariable: "GEMINI_PROJECT_DIR",
  hooks: {
    BeforeAgent: {
      read: ({ prompt }) => ({ _tag: "Prompt", prompt: withoutMentionedFiles(prompt ?? "") }),
      tell: asContext,
    },
    AfterAgent: { read: (raw) => ({ _tag: "Stop", reply: textAt(raw, "prompt_response") ?? "" }), tell: asBlock },
    // An "auto" compression is announced before every model call, whether or not one follows.
    PreCompress: { matcher: "manual", read: () => ({ _tag: "Context", change: "compacting" }) },
    SessionStart: sessionStart,
    AfterTool: { matcher: "^(write_file|replace|invoke_agent)$", read: readToolResult },
    SessionEnd: sessionEnd,
  },
  notify: asSystemMessage,
  repliesAccumulate: true,
  blockCap: Number.POSITIVE_INFINITY,
  toolCallResetsCap: true,
  // It compacts without saying so.
  tableLifetime: 25,
  planModeIn: "nowhere",
  askTool: "ask_user",
  hasSubagents: false,
  setup: () => import("./setup.js"),
  history: () => import("./history.js"),
}
