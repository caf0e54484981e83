/** A loopback server that speaks Jev's, Anthropic's and OpenAI's routes, and keeps what it was sent. */
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http"
import type { AddressInfo } from "node:net"
import { setTimeout as sleep } from "node:timers/promises"
import type { Question } from "../../src/domain/classifier/Question.js"

export interface Received {
  readonly path: string
  readonly headers: IncomingHttpHeaders
  readonly text: string
  readonly body: { model: string; state: Record<string, unknown>; questions: Record<string, Question> }
  /** When it arrived, in milliseconds, and how many others were then unanswered. */
  readonly at: number
  readonly beside: number
  /** From 0. */
  readonly index: number
}

export interface Response {
  readonly status?: number
  readonly headers?: Record<string, string>
  /** Text goes as it is, and anything else as JSON. */
  readonly body: unknown
  readonly delayMs?: number
}

/** Returns nothing where it has taken the response into its own hands. */
export type Handler = (request: Received, raw: ServerResponse) => Response | undefined

export const modelServer = async (handler: Handler = (request) => jevReply(request)) => {
  const requests: Array<Received> = []
  let open = 0
  const server = createServer(async (incoming, raw) => {
    const [at, beside] = [performance.now(), open++]
    raw.on("close", () => open--)
    const chunks: Array<Buffer> = await incoming.toArray().catch(() => [])
    const text = Buffer.concat(chunks).toString()
    if (text === "") return void raw.destroy()
    const { url: path = "", headers } = incoming
    const request = { path, headers, text, body: JSON.parse(text), at, beside, index: requests.length }
    requests.push(request)
    const response = handler(request, raw)
    if (response === undefined) return
    if (response.delayMs) await sleep(response.delayMs)
    const isText = typeof response.body === "string"
    raw.writeHead(response.status ?? 200, {
      "content-type": isText ? "text/html" : "application/json",
      ...response.headers,
    })
    raw.end(isText ? response.body : JSON.stringify(response.body))
  })
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening))
  const close = (): Promise<void> =>
    new Promise((closed) => {
      server.close(() => closed())
      server.closeAllConnections()
    })
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, close }
}

export type ModelServer = Awaited<ReturnType<typeof modelServer>>

export const choice = (label: string, confidence = 0.95) => ({
  type: "choice",
  choice: label,
  confidence,
  probabilities: { [label]: confidence },
})

export const noul = (probability: number) => ({ type: "noul", noul: probability })

const plainAnswer = (question: Question): unknown => {
  if (question.type === "choice") return choice(Object.keys(question.criteria)[0] ?? "")
  if (question.type === "noul") return noul(0.1)
  return { type: "score", score: 0, confidence: 1, legend: { ...question.criteria }, probabilities: { 0: 1 } }
}

/** Jev's reply: the given answers, and the first label or a no for every other question. */
export const jevReply = ({ body }: Received, answers: Record<string, unknown> = {}, rest: object = {}): Response => ({
  body: {
    model: body.model,
    answers: Object.fromEntries(
      Object.entries(body.questions).map(([name, question]) => [
        name,
        Object.hasOwn(answers, name) ? answers[name] : plainAnswer(question),
      ]),
    ),
    usage: { input_tokens: 400, output_tokens: 70 },
    ...rest,
  },
})

export const anthropicReply = (text: string, rest: object = {}): Response => ({
  body: {
    id: "msg_1",
    type: "message",
    role: "assistant",
    model: "chat-1",
    content: [{ type: "text", text }],
    stop_reason: "end_turn",
    usage: { input_tokens: 300, output_tokens: 20 },
    ...rest,
  },
})

export const openAiReply = (content: string | null, rest: object = {}): Response => ({
  body: {
    id: "chatcmpl-1",
    object: "chat.completion",
    model: "chat-1",
    choices: [{ index: 0, message: { role: "assistant", content, refusal: null }, finish_reason: "stop", ...rest }],
    usage: { prompt_tokens: 300, completion_tokens: 20, total_tokens: 320 },
  },
})
