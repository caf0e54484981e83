import { randomUUID } from "node:crypto"
import { createServer } from "node:http"
import { type ModelOutput, protocolAt, serverSentEvents } from "./protocols.js"

/** One request to the model. */
export interface Call {
  /** All the text of the request. */
  readonly all: string
  /** The text since the model last spoke or called a tool. */
  readonly latest: string
}

interface Message {
  readonly role?: string
  readonly type?: string
}

const textIn = (value: unknown): string => {
  if (typeof value === "string") return value
  return typeof value === "object" && value !== null ? Object.values(value).map(textIn).join("\n") : ""
}

/** Some hosts escape angle brackets in a hook's text. */
const unescaped = (text: string) => text.replaceAll("&lt;", "<").replaceAll("&gt;", ">")

const isModels = ({ role, type }: Message) => role === "assistant" || role === "model" || type?.endsWith("_call")

/** A model server for every host, on a Unix socket, that answers from a script and keeps what it was sent. */
export const scriptedModel = async (
  socketPath: string,
  answer: (call: Call, index: number) => ModelOutput | Promise<ModelOutput>,
) => {
  const calls: Array<Call> = []
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString()
    const eventsOf = protocolAt(request.url ?? "")
    if (eventsOf === undefined || request.method !== "POST") return void response.writeHead(404).end("{}")
    const json = JSON.parse(body)
    const messages: Array<Message> = json.messages ?? json.input ?? json.contents
    const latest = messages.slice(messages.findLastIndex(isModels) + 1)
    const call = { all: unescaped(textIn(json)), latest: unescaped(textIn(latest)) }
    const output = await answer(call, calls.push(call) - 1)
    response.writeHead(200, { "content-type": "text/event-stream" })
    response.end(serverSentEvents(eventsOf(output, randomUUID().slice(0, 8))))
  })
  await new Promise<void>((listening) => server.listen(socketPath, listening))
  return { calls, close: () => new Promise((closed) => server.close(closed).closeAllConnections()) }
}
