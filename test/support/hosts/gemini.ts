import type { Samples } from "./Samples.js"

export const samples: Samples = {
  prompt: (prompt) => ({ event: { hook_event_name: "BeforeAgent", prompt } }),
  stop: (reply) => ({ event: { hook_event_name: "AfterAgent", prompt_response: reply } }),
  edit: (filePath) => ({
    event: {
      hook_event_name: "AfterTool",
      tool_name: "write_file",
      tool_input: { file_path: filePath, content: "a\nb\nc\n" },
      tool_response: { returnDisplay: { filePath, diffStat: { model_added_lines: 3, model_removed_lines: 0 } } },
    },
  }),
  heard: (output) => output.hookSpecificOutput?.additionalContext ?? output.reason,
}
