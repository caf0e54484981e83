import type { Samples } from "./Samples.js"

export const samples: Samples = {
  prompt: (prompt) => ({ event: { hook_event_name: "UserPromptSubmit", prompt } }),
  stop: (reply) => ({ event: { hook_event_name: "Stop", last_assistant_message: reply, background_tasks: [] } }),
  edit: (file_path) => ({
    event: {
      hook_event_name: "PostToolUse",
      tool_name: "Write",
      tool_input: { file_path, content: "a\nb\nc\n" },
      tool_response: { type: "create", structuredPatch: [] },
    },
  }),
  heard: (output) => output.hookSpecificOutput?.additionalContext ?? output.reason,
}
