/** Lines as each host writes them, cut down to the fields that matter. */
import { routingTable, tablePointer } from "../../src/domain/router/routing/table.js"

const options = { language: "en", processes: [], askTool: undefined, hint: undefined, planMode: false } as const
export const table = routingTable(options)
export const pointer = tablePointer({ ...options, language: "zh" })

const assistant = (block: object) => ({ type: "assistant", message: { role: "assistant", content: [block] } })

export const claude = {
  prompt: (content: string, context?: string, timestamp?: string) => [
    { type: "user", message: { role: "user", content }, timestamp },
    ...(context ? [{ type: "attachment", attachment: { type: "hook_additional_context", content: [context] } }] : []),
  ],
  reply: (text: string) => assistant({ type: "text", text }),
  stopReason: (reason: string) => ({
    type: "user",
    isMeta: true,
    message: { content: `Stop hook feedback:\n${reason}` },
  }),
  tool: assistant({ type: "tool_use", name: "Read" }),
  edit: assistant({ type: "tool_use", name: "Edit" }),
}

const completed = (item: object) => ({ type: "event_msg", payload: { type: "item_completed", item } })
const sent = (role: string, text: string) => ({
  type: "response_item",
  payload: { type: "message", role, content: [{ type: "input_text", text }] },
})

export const codex = {
  prompt: (text: string, context?: string) => [
    sent("user", text),
    completed({ type: "UserMessage", content: [{ type: "text", text }] }),
    ...(context ? [sent("developer", context)] : []),
  ],
  reply: (text: string) => completed({ type: "AgentMessage", content: [{ type: "Text", text }] }),
  stopReason: (text: string) => completed({ type: "HookPrompt", fragments: [{ text }] }),
  tool: { type: "response_item", payload: { type: "function_call", name: "shell" } },
  edit: { type: "response_item", payload: { type: "custom_tool_call", name: "apply_patch" } },
}

export const gemini = {
  prompt: (text: string, context?: string) => [
    context
      ? {
          type: "user",
          content: [{ text }, { text: `<hook_context>${context}</hook_context>` }],
          displayContent: [{ text }],
        }
      : { type: "user", content: [{ text }] },
    { $set: { lastUpdated: "2026-01-01T00:00:00Z" } },
  ],
  reply: (content: string) => ({ type: "gemini", content }),
  stopReason: (text: string, typed: string) => ({
    type: "user",
    content: [{ text }],
    displayContent: [{ text: typed }],
  }),
  tool: { type: "gemini", content: "", toolCalls: [{ name: "read_file" }] },
  edit: { type: "gemini", content: "", toolCalls: [{ name: "write_file" }] },
}

const copilotPrompt = (content: string, context = "") => ({
  type: "user.message",
  data: { content, transformedContent: `${content}\n\n<system_reminder>\n${context}\n</system_reminder>` },
})
const copilotCall = (name: string) => ({ type: "assistant.message", data: { content: "", toolRequests: [{ name }] } })

export const copilot = {
  prompt: (text: string, context?: string) => [{ type: "hook.start", data: {} }, copilotPrompt(text, context)],
  reply: (content: string) => ({ type: "assistant.message", data: { content } }),
  stopReason: (text: string) => copilotPrompt(text),
  tool: copilotCall("view"),
  edit: copilotCall("create"),
}

const opencodeMessage = (role: string, ...parts: Array<object>) => ({
  role,
  agent: "build",
  time: "2026-01-01T00:00:00.000Z",
  error: null,
  parts: parts.map((part) => ({ text: null, tool: null, synthetic: null, ...part })),
})

export const opencode = {
  prompt: (text: string, context = "") => [opencodeMessage("user", { text }, { text: context, synthetic: 1 })],
  reply: (text: string) => opencodeMessage("assistant", { text }),
  stopReason: (text: string) => opencodeMessage("user", { text, synthetic: 1 }),
  tool: opencodeMessage("assistant", { tool: "read" }),
  edit: opencodeMessage("assistant", { tool: "apply_patch" }),
}

const qwenSays = (part: object) => ({ type: "assistant", message: { parts: [part] } })

export const qwen = {
  prompt: (text: string, hookContext = "") => [
    {
      type: "user",
      parentUuid: `before ${text}`,
      message: { parts: [{ text }, { text: `<qwen:user-prompt-submit-context>\n${hookContext}` }] },
      systemPayload: { displayText: text, hookContext },
    },
    { type: "system", subtype: "attribution_snapshot" },
  ],
  reply: (text: string) => qwenSays({ text }),
  stopReason: (text: string) => ({ type: "user", message: { parts: [{ text }] } }),
  tool: qwenSays({ functionCall: { name: "read_file" } }),
  edit: qwenSays({ functionCall: { name: "edit" } }),
}
