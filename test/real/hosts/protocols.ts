/** The four model APIs that the six hosts speak, as far as a scripted model needs them. */

export interface ToolCall {
  readonly tool: string
  /** Text for a tool that takes no JSON, as Codex's `apply_patch`. */
  readonly input: object | string
}

export type ModelOutput = string | ToolCall

export type StreamEvent = string | { readonly type?: string; readonly [field: string]: unknown }

const usage = { input_tokens: 10, output_tokens: 10, total_tokens: 20 }

const anthropicMessages = (output: ModelOutput, id: string): ReadonlyArray<StreamEvent> => {
  const [block, delta, stopReason] =
    typeof output === "string"
      ? [{ type: "text", text: "" }, { type: "text_delta", text: output }, "end_turn"]
      : [
          { type: "tool_use", id: `toolu_${id}`, name: output.tool, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(output.input) },
          "tool_use",
        ]
  const message = { id: `msg_${id}`, type: "message", role: "assistant", model: "scripted", content: [], usage }
  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: stopReason }, usage },
    { type: "message_stop" },
  ]
}

const responseItem = (output: ModelOutput, id: string) => {
  if (typeof output === "string")
    return { type: "message", role: "assistant", id: `msg_${id}`, content: [{ type: "output_text", text: output }] }
  const [name, namespace] = output.tool.split(".").reverse()
  const call = { call_id: `call_${id}`, name, namespace }
  return typeof output.input === "string"
    ? { type: "custom_tool_call", ...call, input: output.input }
    : { type: "function_call", ...call, arguments: JSON.stringify(output.input) }
}

const openaiResponses = (output: ModelOutput, id: string): ReadonlyArray<StreamEvent> => [
  { type: "response.created", response: { id: `resp_${id}` } },
  { type: "response.output_item.done", item: responseItem(output, id) },
  { type: "response.completed", response: { id: `resp_${id}`, usage } },
]

const openaiChat = (output: ModelOutput, id: string): ReadonlyArray<StreamEvent> => {
  const chunk = (choice: object) => ({
    id: `chat_${id}`,
    object: "chat.completion.chunk",
    created: 1,
    model: "scripted",
    choices: [{ index: 0, finish_reason: null, ...choice }],
  })
  const call = ({ tool, input }: ToolCall) => ({
    index: 0,
    id: `call_${id}`,
    type: "function",
    function: { name: tool, arguments: JSON.stringify(input) },
  })
  const [said, reason] =
    typeof output === "string" ? [{ content: output }, "stop"] : [{ tool_calls: [call(output)] }, "tool_calls"]
  return [
    chunk({ delta: { role: "assistant", ...said } }),
    {
      ...chunk({ delta: {}, finish_reason: reason }),
      // Qwen Code refuses to compact a conversation that is no longer than its summary.
      usage: { prompt_tokens: 20_000, completion_tokens: 10, total_tokens: 20_010 },
    },
    "[DONE]",
  ]
}

const geminiContent = (output: ModelOutput): ReadonlyArray<StreamEvent> => {
  const part =
    typeof output === "string" ? { text: output } : { functionCall: { name: output.tool, args: output.input } }
  return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }]
}

const protocols = [
  [/\/v1\/messages(\?|$)/, anthropicMessages],
  [/\/v1\/responses/, openaiResponses],
  [/\/v1\/chat\/completions/, openaiChat],
  [/:streamGenerateContent/, geminiContent],
] as const

/** How the API at this URL streams a model's output. */
export const protocolAt = (url: string) => protocols.find(([route]) => route.test(url))?.[1]

export const serverSentEvents = (events: ReadonlyArray<StreamEvent>) =>
  events
    .map((event) =>
      typeof event === "string"
        ? `data: ${event}\n\n`
        : `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
    )
    .join("")
