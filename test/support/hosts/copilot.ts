import type { Samples } from "./Samples.js"

const timestamp = "2026-12-30T04:38:50.693Z"

export const stopRow = {
  type: "hook.start",
  data: { hookType: "agentStop", input: { timestamp: Date.parse(timestamp) } },
}

export const samples: Samples = {
  prompt: (prompt) => ({ event: { hook_event_name: "UserPromptSubmit", timestamp, prompt } }),
  stop: (content) => ({
    event: { hook_event_name: "Stop", timestamp },
    transcript: [{ type: "user.message", data: {} }, { type: "assistant.message", data: { content } }, stopRow],
  }),
  edit: (path) => ({
    event: {
      hook_event_name: "PostToolUse",
      timestamp,
      tool_name: "Write",
      tool_input: { path, file_text: "a\nb\nc\n" },
    },
  }),
  heard: (output) => output.additionalContext ?? output.reason,
}
