import type { Adapter } from "../Adapter.js"
import { asBlock, asContext, asSystemMessage, sessionEnd, sessionStartWith, subagentStop } from "../commonHooks.js"
import { asTyped, isPlanning, parentIn, readPatch } from "./events.js"

export const codex: Adapter = {
  name: "Codex",
  folder: ({ CODEX_HOME }, home) => (CODEX_HOME ? [CODEX_HOME] : [home, ".codex"]),
  hookFile: { user: "hooks.json", project: ".codex/hooks.json" },
  environmentFiles: [],
  sessionVariable: "CODEX_SESSION_ID",
  // It runs a login shell.
  shellResetsPath: true,
  projectVariable: undefined,
  hooks: {
    UserPromptSubmit: {
      read: ({ prompt }, transcript) => ({
        _tag: "Prompt",
        prompt: asTyped(prompt ?? ""),
        planMode: isPlanning(transcript),
      }),
      tell: asContext,
    },
    Stop: {
      read: (raw, transcript) => ({
        _tag: "Stop",
        reply: raw.last_assistant_message ?? "",
        planMode: isPlanning(transcript),
      }),
      tell: asBlock,
    },
    SessionStart: sessionStartWith(parentIn),
    PostToolUse: { matcher: "apply_patch", read: readPatch },
    SubagentStop: subagentStop,
    SessionEnd: sessionEnd,
  },
  notify: asSystemMessage,
  repliesAccumulate: false,
  blockCap: Number.POSITIVE_INFINITY,
  toolCallResetsCap: true,
  tableLifetime: Number.POSITIVE_INFINITY,
  planModeIn: "transcript",
  askTool: undefined,
  hasSubagents: false,
  setup: () => import("./setup.js"),
  history: () => import("./history.js"),
}
