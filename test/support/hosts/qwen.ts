import type { Samples } from "./Samples.js"

export const samples: Samples = {
  prompt: (prompt) => ({ event: { hook_event_name: "UserPromptSubmit", prompt, submitted_prompt: prompt } }),
  stop: (reply) => ({
    event: { hook_event_name: "Stop", last_assistant_message: reply, background_tasks: [], crons: [] },
  }),
  edit: (filePath) => ({
    event: {
      hook_event_name: "PostToolUse",
      tool_name: "write_file",
      tool_response: { returnDisplay: { filePath, diffStat: { model_added_lines: 3, model_removed_lines: 0 } } },
    },
  }),
  heard: (output) => output.hookSpecificOutput?.additionalContext ?? output.reason,
}
