import { createServer, type ServerResponse } from "node:http"

/** A reply in words, or (Claude Code only) a call of one of the host's tools. */
export type Reply = string | { readonly tool: string; readonly input: object }

export interface Call {
  /** All the text of the request. */
  readonly all: string
  /** The text since the model last spoke. */
  readonly latest: string
}

export type Script = (call: Call, index: number) => Reply

const textIn = (value: unknown): string => {
  if (typeof value === "string") return value
  return typeof value === "object" && value !== null ? Object.values(value).map(textIn).join("\n") : ""
}

const stream = (response: ServerResponse, events: ReadonlyArray<{ type?: string; [field: string]: unknown }>) => {
  response.writeHead(200, { "content-type": "text/event-stream" })
  response.end(
    events.map((event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`).join(""),
  )
}

const anthropic = (reply: Reply, id: number) => {
  const isText = typeof reply === "string"
  const usage = { input_tokens: 10, output_tokens: 10 }
  return [
    {
      type: "message_start",
      message: { id: `msg_${id}`, type: "message", role: "assistant", model: "scripted", content: [], usage },
    },
    {
      type: "content_block_start",
      index: 0,
      content_block: isText
        ? { type: "text", text: "" }
        : { type: "tool_use", id: `toolu_${id}`, name: reply.tool, input: {} },
    },
    {
      type: "content_block_delta",
      index: 0,
      delta: isText
        ? { type: "text_delta", text: reply }
        : { type: "input_json_delta", partial_json: JSON.stringify(reply.input) },
    },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: isText ? "end_turn" : "tool_use" }, usage },
    { type: "message_stop" },
  ]
}

const openai = (text: Reply, id: number) => [
  { type: "response.created", response: { id: `resp_${id}` } },
  {
    type: "response.output_item.done",
    item: { type: "message", role: "assistant", id: `msg_${id}`, content: [{ type: "output_text", text }] },
  },
  {
    type: "response.completed",
    response: { id: `resp_${id}`, usage: { input_tokens: 10, output_tokens: 10, total_tokens: 20 } },
  },
]

const gemini = (text: Reply) => [
  { candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason: "STOP" }] },
]

const protocols = [
  [/\/v1\/messages(\?|$)/, anthropic],
  [/\/v1\/responses/, openai],
  [/:streamGenerateContent/, gemini],
] as const

/** A model server for all three hosts, on a Unix socket, that answers from a script and keeps what it was sent. */
export const scriptedModel = async (socketPath: string, script: Script) => {
  const calls: Array<Call> = []
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString()
    const [, eventsOf] = protocols.find(([route]) => route.test(request.url ?? "")) ?? []
    if (eventsOf === undefined || request.method !== "POST") return void response.writeHead(404).end("{}")
    const json = JSON.parse(body)
    const messages: Array<{ role?: string }> = json.messages ?? json.input ?? json.contents
    const spoken = messages.findLastIndex(({ role }) => role === "assistant" || role === "model")
    const call = { all: textIn(json), latest: textIn(messages.slice(spoken + 1)) }
    calls.push(call)
    stream(response, eventsOf(script(call, calls.length - 1), calls.length))
  })
  await new Promise<void>((listening) => server.listen(socketPath, listening))
  return { calls, close: () => new Promise((closed) => server.close(closed).closeAllConnections()) }
}
