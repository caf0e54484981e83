import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Redacted from "effect/Redacted"
import { Answerer, AnswererLayers, layerHttp } from "../../../src/effect.js"
import { anthropicReply, choice, type Handler, jevReply, noul, openAiReply } from "../../support/modelServer.js"
import { serving } from "../../support/serving.js"

const questions = {
  intent: { type: "choice", instructions: "What for?", criteria: { refund: "money back", other: null } },
  urgent: { type: "noul", instructions: "Is it urgent?" },
} as const
const state = { user_message: "我要退款" }
const text = '{"intent": "refund", "urgent": 0.75, "confidence": 0.8}'

const against = (backend, handler: Handler, options = {}) =>
  Effect.gen(function* () {
    const { url, requests } = yield* serving(handler)
    const settings = { backend, model: "chat-1", baseUrl: url, apiKey: Redacted.make("k1"), retries: 0, ...options }
    const result = yield* Effect.flatMap(Answerer, ({ ask }) => ask({ state, questions })).pipe(
      Effect.provide(Layer.provide(AnswererLayers.layerRemote(settings), layerHttp)),
      Effect.merge,
    )
    return { result, request: requests[0] }
  })

it.scopedLive.each([
  { backend: "jev", handler: (request) => jevReply(request, { intent: choice("refund", 0.8), urgent: noul(0.75) }) },
  { backend: "anthropic", handler: () => anthropicReply(text) },
  { backend: "openai", handler: () => openAiReply(text) },
])("$backend gives its answers in the one form", ({ backend, handler }) =>
  Effect.gen(function* () {
    expect((yield* against(backend, handler)).result).toMatchObject({
      model: "chat-1",
      answers: { intent: { label: "refund", confidence: 0.8 }, urgent: { label: true, value: 0.75, confidence: 0.5 } },
    })
  }),
)

const schema = {
  type: "object",
  properties: {
    intent: { type: "string", enum: ["refund", "other"] },
    urgent: { type: "number" },
    confidence: { type: "number" },
  },
  required: ["intent", "urgent", "confidence"],
  additionalProperties: false,
}
const user = { role: "user", content: JSON.stringify(state) }

describe("anthropic", () => {
  it.scopedLive("is asked for structured output", () =>
    Effect.gen(function* () {
      const { request } = yield* against("anthropic", () => anthropicReply(text))
      expect(request).toMatchObject({
        path: "/v1/messages",
        headers: { "x-api-key": "k1", "anthropic-version": "2023-06-01" },
      })
      expect(request.body).toEqual({
        model: "chat-1",
        max_tokens: 4096,
        system: expect.stringContaining('- "refund": money back'),
        messages: [user],
        output_config: { format: { type: "json_schema", schema } },
      })
    }),
  )

  it.scopedLive("may think, call a tool and use its prompt cache", () =>
    Effect.gen(function* () {
      const content = [
        { type: "thinking", thinking: "other?" },
        { type: "tool_use", id: "t", name: "classify", input: { intent: "refund" } },
      ]
      const usage = { input_tokens: 10, cache_read_input_tokens: 900, cache_creation_input_tokens: null }
      const { result } = yield* against("anthropic", () => anthropicReply("", { content, usage }))
      expect(result).toMatchObject({ answers: { intent: { label: "refund" } }, usage: { input_tokens: 910 } })
    }),
  )
})

describe("openai", () => {
  it.scopedLive("is asked for structured output, and a server of one's own needs no key", () =>
    Effect.gen(function* () {
      const { request } = yield* against("openai", () => openAiReply(text), { apiKey: undefined })
      expect(request.path).toBe("/chat/completions")
      expect(request.headers.authorization).toBeUndefined()
      expect(request.body.response_format).toEqual({
        type: "json_schema",
        json_schema: { name: "answers", strict: true, schema },
      })
    }),
  )

  it.scopedLive("gets a production prompt unchanged, with the request's own fields and none of ours", () =>
    Effect.gen(function* () {
      const prompt = "  Classify. $& {{x}}\n"
      const options = { prompt, request: { temperature: 0 }, answers: { intent: "result.kind" } }
      const { request, result } = yield* against("openai", () => openAiReply('{"result":{"kind":"other"}}'), options)
      expect(request.body).toEqual({
        model: "chat-1",
        messages: [{ role: "system", content: prompt }, user],
        temperature: 0,
      })
      expect(result.answers).toEqual({ intent: { label: "other", confidence: null } })
    }),
  )

  it.scopedLive.each([
    { type: "function", function: { name: "classify", arguments: text } },
    { type: "custom", custom: { name: "classify", input: text } },
  ])("may answer by calling a $type tool", (call) =>
    Effect.gen(function* () {
      const reply = openAiReply(null, { message: { content: null, tool_calls: [call] } })
      expect((yield* against("openai", () => reply)).result.answers.intent.label).toBe("refund")
    }),
  )

  it.scopedLive("loses a field that the request sets to null", () =>
    Effect.gen(function* () {
      const { request } = yield* against("openai", () => openAiReply(text), { request: { response_format: null } })
      expect(Object.keys(request.body)).toEqual(["model", "messages"])
    }),
  )
})

it.scopedLive.each([
  { backend: "openai", base: "/openai/deployments/m?api-version=1", path: "/openai/deployments/m/chat/completions" },
  { backend: "openai", base: "/m/chat/completions?api-version=1", path: "/m/chat/completions" },
  { backend: "anthropic", base: "/?api-version=1", path: "/v1/messages" },
  { backend: "jev", base: "?api-version=1", path: "/v1/systemone" },
])("$backend at $base is called with the query", ({ backend, base, path }) =>
  Effect.gen(function* () {
    const { url, requests } = yield* serving(() => ({ body: {} }))
    yield* against(backend, () => undefined, { baseUrl: url + base })
    expect(requests).toMatchObject([{ path: `${path}?api-version=1` }])
  }),
)

it.scopedLive("a part that is reasoning is not read, and two tool calls that differ are malformed", () =>
  Effect.gen(function* () {
    const other = '{"intent": "other"}'
    const content = [
      { type: "reasoning", text: other },
      { type: "text", text },
    ]
    const parts = yield* against("openai", () => openAiReply(null, { message: { content } }))
    expect(parts.result.answers.intent.label).toBe("refund")
    const tool_calls = [text, other].map((json) => ({ function: { arguments: json } }))
    expect((yield* against("openai", () => openAiReply(null, { message: { tool_calls } }))).result.fault).toBe(
      "malformed",
    )
  }),
)

const failing = (status: number, error: object) => ({ status, body: { error } })

it.scopedLive.each(
  [
    ["anthropic", "refused", anthropicReply(text, { stop_reason: "refusal" })],
    ["anthropic", "malformed", anthropicReply(text, { stop_reason: "schema_enforcement_failed" })],
    ["anthropic", "cut-off", anthropicReply(text, { stop_reason: "max_tokens" })],
    ["anthropic", "refused", failing(400, { type: "invalid_request_error", message: "prompt is too long: 9 > 8" })],
    ["anthropic", "unauthorized", failing(400, { message: "Your credit balance is too low to access the API" })],
    [
      "anthropic",
      "unauthorized",
      failing(400, { message: "You have reached your specified workspace API usage limits." }),
    ],
    ["anthropic", "unauthorized", failing(429, { details: { error_code: "enforced_spend_limit_reached" } })],
    ["anthropic", "refused", failing(400, { message: "Output blocked by content filtering policy" })],
    ["anthropic", "not-found", failing(404, { type: "not_found_error", message: "model: chat-1" })],
    ["anthropic", "unavailable", failing(529, { type: "overloaded_error" })],
    ["openai", "refused", openAiReply(null, { message: { content: null, refusal: "I can't help with that." } })],
    ["openai", "refused", openAiReply(null, { finish_reason: "content_filter" })],
    ["openai", "cut-off", openAiReply(text, { finish_reason: "length" })],
    ["openai", "refused", failing(400, { code: "context_length_exceeded" })],
    ["openai", "unauthorized", failing(429, { code: "insufficient_quota" })],
    ["openai", "unauthorized", failing(429, { code: "project_spend_limit_exceeded" })],
    ["openai", "unauthorized", failing(429, { code: "credit_balance_exhausted" })],
    ["openai", "refused", failing(400, { type: "exceed_context_size_error" })],
    ["openai", "unavailable", failing(429, { code: "rate_limit_exceeded" })],
    ["openai", "refused", failing(403, { code: 403, metadata: { reasons: ["violence"], flagged_input: "…" } })],
    ["openai", "unauthorized", failing(400, { message: "API key not valid. Please pass a valid API key." })],
    ["openai", "unauthorized", failing(200, { code: 402 })],
    ["openai", "malformed", { body: { choices: [] } }],
    ["openai", "unusable", openAiReply("I think that it is a refund.")],
  ].map(([backend, fault, response]) => ({ backend, fault, response })),
)("$backend's reply %# is $fault", ({ backend, fault, response }) =>
  Effect.gen(function* () {
    expect((yield* against(backend, () => response)).result).toMatchObject({ fault })
  }),
)

it.scopedLive.each([
  { status: 400, advice: "true", outcome: { model: "chat-1" } },
  { status: 500, advice: "false", outcome: { fault: "unavailable" } },
])("x-should-retry: $advice overrules a $status", ({ status, advice, outcome }) =>
  Effect.gen(function* () {
    const first = { status, body: {}, headers: { "x-should-retry": advice, "retry-after": "0" } }
    const handler = ({ index }) => (index === 0 ? first : anthropicReply(text))
    expect((yield* against("anthropic", handler, { retries: 1 })).result).toMatchObject(outcome)
  }),
)

it.scopedLive.each([
  failing(200, { code: 502, message: "Provider returned error" }),
  openAiReply('{"int', { finish_reason: "error" }),
  openAiReply("", { finish_reason: "insufficient_system_resource" }),
])("a server's failure inside a 200 is retried (%#)", (first) =>
  Effect.gen(function* () {
    const { result } = yield* against("openai", ({ index }) => (index === 0 ? first : openAiReply(text)), {
      retries: 1,
    })
    expect(result).toMatchObject({ answers: { intent: { label: "refund" } } })
  }),
)
