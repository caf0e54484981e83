import type { Samples } from "./Samples.js"

export const samples: Samples = {
  prompt: (prompt) => ({ event: { hook_event_name: "UserPromptSubmit", prompt } }),
  stop: (reply) => ({ event: { hook_event_name: "Stop", last_assistant_message: reply } }),
  edit: (path) => ({
    event: {
      hook_event_name: "PostToolUse",
      tool_name: "apply_patch",
      tool_input: { command: `*** Begin Patch\n*** Add File: ${path}\n+a\n+b\n+c\n*** End Patch` },
    },
  }),
  heard: (output) => output.hookSpecificOutput?.additionalContext ?? output.reason,
}
