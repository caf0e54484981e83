import type { Adapter } from "../Adapter.js"
import { asBlock, asContext, asSystemMessage, sessionStart } from "../commonHooks.js"
import { asTyped } from "./prompt.js"

/** Inside a message's text the quotes would be escaped, so nothing that a user typed matches. */
const modeField = '"collaboration_mode_kind":'

/** Whether the latest turn is in plan mode. Codex's events say `default` then too, and only its transcript tells. */
const isPlanning = (transcript: Iterable<string>): boolean => {
  for (const line of transcript) if (line.includes(modeField)) return line.includes(`${modeField}"plan"`)
  return false
}

export const codex: Adapter = {
  name: "Codex",
  folder: ({ CODEX_HOME }, home) => (CODEX_HOME ? [CODEX_HOME] : [home, ".codex"]),
  hookFile: { user: "hooks.json", project: ".codex/hooks.json" },
  environmentFiles: [],
  sessionVariable: "CODEX_SESSION_ID",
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
    SessionStart: sessionStart,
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
