import { inspect } from "node:util"
import { describe, expect, it } from "@effect/vitest"
import { TypeSafeClient } from "@typesafe-ai/sdk"
import * as ConfigProvider from "effect/ConfigProvider"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Redacted from "effect/Redacted"
import { Jev, JevLayers, layerHttp, ReplyCacheLayers } from "../../../src/effect.js"
import { choice, type Handler, jevReply, noul } from "../../support/modelServer.js"
import { serving } from "../../support/serving.js"

const key = "canary-key-1234"
const questions = {
  kind: { type: "choice", instructions: "What work?", criteria: { debug: "a fault", docs: null } },
  carries_on: { type: "noul", instructions: "Does it carry on?" },
  effort: { type: "score", instructions: "How hard?", criteria: ["trivial", "hard"] },
} as const
const inquiry = { state: { message: "the canary sentence 你好" }, questions }

const live = (options: JevLayers.JevOptions) =>
  JevLayers.layerLive({ apiKey: Redacted.make(key), model: "jev-1.13.0", ...options }).pipe(Layer.provide(layerHttp))

const ask = Effect.flatMap(Jev, (jev) => jev.ask(inquiry))

/** Asks once, and gives the result with what the server saw. */
const against = (handler: Handler, options: JevLayers.JevOptions = {}) =>
  Effect.gen(function* () {
    const { url, requests } = yield* serving(handler)
    const result = yield* ask.pipe(Effect.provide(live({ baseUrl: url, ...options })), Effect.merge)
    return { result, requests }
  })

const withEnv = (env: Record<string, string>) => Effect.withConfigProvider(ConfigProvider.fromJson(env))

describe("every layer", () => {
  const answers = { kind: choice("docs", 0.7), carries_on: noul(0.96) }
  const layers = {
    live: (baseUrl: string) => live({ baseUrl }),
    caching: (baseUrl: string) => Layer.provide(JevLayers.layerCaching, live({ baseUrl })),
    replaying: (baseUrl: string) =>
      ask.pipe(
        Effect.provide(Layer.provide(JevLayers.layerCaching, live({ baseUrl }))),
        Effect.as(JevLayers.layerReplaying({ baseUrl, model: "jev-1.13.0" })),
        Layer.unwrapEffect,
      ),
  }

  for (const [name, layer] of Object.entries(layers)) {
    it.scopedLive(`${name} answers all three kinds, with the real call's usage and time`, () =>
      Effect.gen(function* () {
        const server = yield* serving((request) => ({ ...jevReply(request, answers), delayMs: 300 }))
        const reply = yield* Effect.provide(ask, layer(server.url))
        expect(reply).toMatchObject({
          model: "jev-1.13.0",
          answers: { ...answers, effort: { type: "score", score: 0 } },
          usage: { input_tokens: 400, output_tokens: 70 },
        })
        expect(reply.ms).toBeGreaterThanOrEqual(295)
        expect(server.requests).toHaveLength(1)
      }).pipe(Effect.provide(ReplyCacheLayers.layerMemory)),
    )
  }
})

describe("the official SDK", () => {
  it.scopedLive("sends the request that we send, and accepts the test server's reply", () =>
    Effect.gen(function* () {
      const { url, requests } = yield* serving()
      const ours = yield* Effect.provide(ask, live({ baseUrl: url }))
      const sdk = new TypeSafeClient({ apiKey: key, baseURL: url, compression: false })
      const theirs = yield* Effect.promise(() => sdk.systemOne({ model: "jev-1.13.0", ...inquiry }))

      const [mine, official] = requests.map(({ path, body, headers }) => ({
        path,
        body,
        labels: JSON.stringify(body.questions),
        headers: [headers.authorization, headers["content-type"], headers.accept],
      }))
      expect(mine).toEqual(official)
      expect(theirs).toMatchObject({ model: ours.model, answers: ours.answers, usage: ours.usage })
      expect(Object.keys(requests[0].headers)).not.toContain("traceparent")
    }),
  )
})

describe("a faulty server", () => {
  it.scopedLive("that stalls in the middle of a body is timed out and asked again", () =>
    Effect.gen(function* () {
      const { result, requests } = yield* against(
        (request, raw) => (request.index > 0 ? jevReply(request) : void raw.writeHead(200).write('{"model":"je')),
        { timeout: "1 second" },
      )
      expect(result).toMatchObject({ model: "jev-1.13.0" })
      expect(requests).toHaveLength(2)
    }),
  )

  it.scopedLive.each([
    { name: "HTML", body: "<html>Welcome</html>" },
    { name: "nothing", body: "" },
    { name: "no answers", body: { model: "jev-1.13.0", answers: {} } },
    { name: "a choice of toString", answers: { kind: choice("toString") } },
    { name: "an answer of another kind", answers: { kind: noul(0.5) } },
    { name: "a probability over 1", answers: { carries_on: noul(96) } },
    { name: "9 MB", body: " ".repeat(9 * 2 ** 20) },
  ])("that sends 200 with $name has failed", ({ body, answers }) =>
    Effect.gen(function* () {
      const { result } = yield* against((request) => (answers ? jevReply(request, answers) : { body }))
      expect(result).toMatchObject({ _tag: "CallError", fault: "malformed" })
    }),
  )

  it.scopedLive("that rounds to a sum of 0.99 and picks the runner-up is believed", () =>
    Effect.gen(function* () {
      const kind = { type: "choice", choice: "docs", confidence: 0, probabilities: { debug: 0.5, docs: 0.49 } }
      const { result } = yield* against((request) => jevReply(request, { kind }, { usage: { input_tokens: null } }))
      expect(result).toMatchObject({ answers: { kind }, usage: { input_tokens: null, output_tokens: null } })
    }),
  )

  it.scopedLive.each([
    { status: 429, headers: { "retry-after": "" }, leastMs: 370 },
    { status: 529, headers: {}, leastMs: 370 },
    { status: 429, headers: { "retry-after": "1" }, leastMs: 995 },
  ])("that sends $status with $headers is asked again after a wait", ({ leastMs, ...response }) =>
    Effect.gen(function* () {
      const { result, requests } = yield* against((request) =>
        request.index === 0 ? { ...response, body: {} } : jevReply(request),
      )
      expect(result).toMatchObject({ model: "jev-1.13.0" })
      expect(requests[1].at - requests[0].at).toBeGreaterThan(leastMs)
    }),
  )

  const echo = `${key} ${inquiry.state.message}`
  it.scopedLive.each([
    { status: 401, body: { detail: { error_type: "authentication_error", message: echo } }, fault: "unauthorized" },
    { status: 402, body: { detail: echo }, fault: "unauthorized" },
    { status: 403, body: { detail: { error_type: "authentication_error" } }, fault: "unauthorized" },
    { status: 403, body: `<html>${echo}</html>`, fault: "refused" },
    { status: 400, body: { detail: { error_type: "max_tokens_exceeded" } }, fault: "refused" },
    { status: 400, body: { detail: { error_type: "api_usage_error", message: echo } }, fault: "invalid" },
    { status: 422, body: { detail: [{ input: `${echo} insufficient_quota` }] }, fault: "invalid" },
    { status: 404, body: { detail: "Not Found" }, fault: "not-found" },
    { status: 307, headers: { location: "/elsewhere" }, body: "", fault: "not-found" },
    { status: 500, headers: { "retry-after-ms": "1" }, body: echo, fault: "unavailable", calls: 3 },
  ])("that sends $status is $fault, and its body is not repeated", ({ fault, calls = 1, ...response }) =>
    Effect.gen(function* () {
      const { result, requests } = yield* against(() => response)
      expect(result).toMatchObject({ fault })
      expect(requests).toHaveLength(calls)
      expect(inspect(result, { depth: 9, showHidden: true })).not.toContain("canary")
    }),
  )

  it.scopedLive("that refuses half of a surrogate pair never gets one", () =>
    Effect.gen(function* () {
      const { url, requests } = yield* serving()
      const cut = Effect.flatMap(Jev, (jev) => jev.ask({ state: { text: "😀 cut: \ud83d" }, questions }))
      yield* Effect.provide(cut, live({ baseUrl: url }))
      expect(requests[0].body.state).toEqual({ text: "😀 cut: \ufffd" })
    }),
  )

  it.scopedLive("that is not there is named", () =>
    Effect.gen(function* () {
      const { url } = yield* Effect.scoped(serving())
      const error = yield* ask.pipe(Effect.provide(live({ baseUrl: url, retries: 0 })), Effect.flip)
      expect(error.message).toBe(`can't reach ${url} (ECONNREFUSED)`)
    }),
  )
})

describe("the environment", () => {
  const fromEnv = Effect.provide(ask, Layer.provide(JevLayers.layerLive(), layerHttp))

  it.scopedLive.each(["/", "/v1", "/v1/systemone"])("gives the key, the model and a base URL that ends in %s", (end) =>
    Effect.gen(function* () {
      const { url, requests } = yield* serving()
      const env = { TYPESAFE_API_KEY: ` ${key}\n`, TYPESAFE_BASE_URL: url + end, TYPESAFE_DEFAULT_MODEL: " " }
      yield* fromEnv.pipe(withEnv(env))
      expect(requests).toMatchObject([
        { path: "/v1/systemone", headers: { authorization: `Bearer ${key}` }, body: { model: "jev-latest" } },
      ])
    }),
  )

  it.scopedLive.each([
    { value: "  ", says: /^TYPESAFE_API_KEY is not set/ },
    { value: "canary\ncanary", says: /^TYPESAFE_API_KEY holds a line break/ },
  ])("with the key $value is an error that doesn't hold it", ({ value, says }) =>
    Effect.gen(function* () {
      const { url, requests } = yield* serving()
      const error = yield* fromEnv.pipe(withEnv({ TYPESAFE_API_KEY: value, TYPESAFE_BASE_URL: url }), Effect.flip)
      expect(error.message).toMatch(says)
      expect(inspect(error)).not.toContain("canary")
      expect(requests).toEqual([])
    }),
  )
})
