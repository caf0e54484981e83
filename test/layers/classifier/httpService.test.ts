import { inspect } from "node:util"
import { expect, it } from "@effect/vitest"
import * as ConfigProvider from "effect/ConfigProvider"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import { Answerer, AnswererLayers, layerHttp, ReplyCache } from "../../../src/effect.js"
import type { Handler } from "../../support/modelServer.js"
import { serving } from "../../support/serving.js"
import { parse, studyFile } from "../../support/study.js"

const questions = { intent: { type: "choice", criteria: { refund: null, other: null } } } as const
const token = "canary-$&-token-123"
const variable = (name: string) => `\${${name}}`
const headers = { Authorization: `Bearer ${variable("TOKEN")}`, "X-Team": "triage" }

/** Asks once. `stored` is all that the cache was given, keys too. */
const against = (handler: Handler, options = {}, { state = { user_message: "hi" }, env = { TOKEN: token } } = {}) =>
  Effect.gen(function* () {
    const { url, requests } = yield* serving(handler)
    const stored: Array<unknown> = []
    const cache = Layer.succeed(ReplyCache, {
      get: () => Effect.succeed(Option.none()),
      put: (...entry) => Effect.sync(() => void stored.push(entry)),
    })
    const layer = AnswererLayers.layerCaching({
      backend: "http",
      url: `${url}/classify?v=2`,
      headers,
      retries: 1,
      ...options,
    })
    const result = yield* Effect.flatMap(Answerer, ({ ask }) => ask({ state, questions })).pipe(
      Effect.provide(Layer.provide(layer, [layerHttp, cache])),
      Effect.withConfigProvider(ConfigProvider.fromJson(env)),
      Effect.merge,
    )
    return { result, requests, stored }
  })

it.scopedLive.each([
  { body: { intent: "refund", confidence: 95 }, confidence: 0.95 },
  { body: { label: "refund", confidence: 0.7 }, confidence: 0.7 },
  { body: [{ name: "refund", p: 0.6 }], answers: { intent: "0.name", confidence: "0.p" }, confidence: 0.6 },
  { body: "refund\n", confidence: null },
])("is posted the state, and its reply $body is read", ({ body, answers, confidence }) =>
  Effect.gen(function* () {
    const { result, requests } = yield* against(() => ({ body }), { answers })
    expect(result.answers).toEqual({ intent: { label: "refund", confidence } })
    expect(requests).toMatchObject([
      {
        path: "/classify?v=2",
        headers: { authorization: `Bearer ${token}`, "x-team": "triage" },
        body: { user_message: "hi" },
      },
    ])
  }),
)

it.scopedLive.each(['", "admin": true, "x": "', `{{tier}} $& ${variable("TOKEN")}`, "a\nb\\ 你好", "42"])(
  "the text %j stays text in the body",
  (text) =>
    Effect.gen(function* () {
      const body = {
        texts: ["{{user_message}}"],
        ask: "Say: {{ user_message }}!",
        tier: "{{tier}}",
        before: "{{previous_turn.user_message}}",
        n: 1,
      }
      const { requests } = yield* against(
        () => ({ body: "refund" }),
        { body },
        { state: { user_message: text, tier: 2 } },
      )
      expect(requests[0].body).toEqual({ texts: [text], ask: `Say: ${text}!`, tier: 2, before: null, n: 1 })
    }),
)

it.scopedLive.each([
  { status: 200, outcome: { answers: { intent: { label: "refund" } } }, calls: 1 },
  { status: 401, outcome: { fault: "unauthorized", message: expect.stringContaining("check TOKEN") }, calls: 1 },
  { status: 413, outcome: { fault: "refused" }, calls: 1 },
  { status: 503, outcome: { fault: "unavailable" }, calls: 2 },
])("a $status that echoes the headers leaves the secret nowhere", ({ status, outcome, calls }) =>
  Effect.gen(function* () {
    const echo = (request) => ({
      status,
      headers: { "retry-after": "0" },
      body: { intent: "refund", ...request.headers },
    })
    const { result, requests, stored } = yield* against(echo)
    expect([result, requests.length]).toMatchObject([outcome, calls])
    expect(inspect([result, stored], { depth: 9, showHidden: true })).not.toContain("canary")
  }),
)

it.scopedLive.each(["<html>refund</html>", "", '{"intent": "refund"'])("the reply %j is malformed", (body) =>
  Effect.map(
    against(() => ({ body })),
    ({ result }) => expect(result).toMatchObject({ fault: "malformed" }),
  ),
)

it.scopedLive.each([{}, { TOKEN: "canary\nHost: a" }])("with the variables %j nothing is sent", (env) =>
  Effect.gen(function* () {
    const { result, requests } = yield* against(() => ({ body: "refund" }), {}, { env })
    expect([result, requests]).toMatchObject([{ _tag: "SetupError", setting: "TOKEN" }, []])
    expect(inspect(result)).not.toContain("canary")
  }),
)

it.each([
  [{ body: { text: "{{intent}}" } }, "body"],
  [{ body: { text: "{{user_mesage}}" } }, "body"],
  [{ body: { text: "constant" } }, "body"],
  [{ body: '{"text": "{{user_message}}"}' }, "body"],
  [{ url: "http://127.0.0.1/{{user_message}}" }, "url"],
  [{ headers: { Authorization: "Bearer canary" } }, "headers.Authorization"],
  [{ headers: { "X-Text": "{{user_message}}" } }, "headers.X-Text"],
  [{ headers: { "X-Note": "canary\n" } }, "headers.X-Note"],
])("a study file with %j is refused", (settings, field) => {
  const candidate = { backend: "http", url: "http://127.0.0.1/", ...settings }
  const error = Either.merge(parse(JSON.stringify(studyFile({ candidate }))))
  expect(error).toMatchObject({ field: `candidate.${field}` })
  expect(error.message).not.toContain("canary")
})
