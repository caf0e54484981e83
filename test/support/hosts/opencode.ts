import type { Samples } from "./Samples.js"

export const samples: Samples = {
  prompt: (prompt) => ({ event: { hook_event_name: "Prompt", prompt } }),
  stop: (reply) => ({ event: { hook_event_name: "Stop", last_assistant_message: reply } }),
  edit: (filePath) => ({ event: { hook_event_name: "Edit", tool_input: { filePath, content: "a\nb\nc\n" } } }),
  heard: (output) => output.text,
}
