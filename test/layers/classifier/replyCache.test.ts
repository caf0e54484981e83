import { cpSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import * as HttpClient from "@effect/platform/HttpClient"
import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Answerer, AnswererLayers, layerHttp, ReplyCacheLayers } from "../../../src/effect.js"
import { jevReply, openAiReply } from "../../support/modelServer.js"
import { projectRoot, sandbox } from "../../support/sandbox.js"
import { serving } from "../../support/serving.js"

const questions = {
  intent: { type: "choice", instructions: "What for?", criteria: { refund: "money back", other: null } },
  urgent: { type: "noul", instructions: "Is it urgent?" },
  effort: { type: "score", instructions: "How hard?", criteria: ["low", "high"] },
} as const
const inquiry = { state: { user_message: "money back" }, questions, sample: { id: "t1", repeat: 0 } }
const withCriteria = (criteria) => ({
  ...inquiry,
  questions: { ...questions, intent: { type: "choice", instructions: "Why?", criteria } },
})
const reworded = withCriteria({ other: "the rest", refund: "wants a refund" })
const prompt = "Say refund or other."

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".json"))
    .map((name) => join(folder, name))

/** Each use is a run of its own over the cache in `folder`. */
const askerIn =
  (folder: string, http = layerHttp) =>
  (layer, asked: object = inquiry) =>
    Effect.flatMap(Answerer, ({ ask }) => ask(asked)).pipe(
      Effect.provide(Layer.provide(layer, [http, ReplyCacheLayers.layerFolder(folder)])),
      Effect.merge,
    )

describe("a chat model with its own prompt", () => {
  const text = '{"intent": "refund", "why": "the canary sentence", "result": {"p": 0.6}, "loud": true}'
  const paidOnce = Effect.gen(function* () {
    const { url, requests } = yield* serving(() => openAiReply(text))
    const folder = sandbox().path("cache")
    const options = { backend: "openai", model: "chat-1", baseUrl: url, prompt } as const
    yield* askerIn(folder)(AnswererLayers.layerCaching(options))
    return { ask: askerIn(folder), options, requests, folder }
  })

  it.scopedLive.each([
    { change: "reworded criteria", asked: reworded, answers: {} },
    { change: "a new label", asked: withCriteria({ refund: null, other: null, fraud: null }), answers: {} },
    {
      change: "a new question",
      asked: { ...inquiry, questions: { ...questions, loud: questions.urgent } },
      answers: { loud: { label: true } },
    },
    { change: "a new path", paths: { confidence: "result.p" }, answers: { intent: { confidence: 0.6 } } },
  ])("is not paid again after $change", ({ asked, paths, answers }) =>
    Effect.gen(function* () {
      const { ask, options, requests } = yield* paidOnce
      const reply = yield* ask(AnswererLayers.layerCaching({ ...options, answers: paths }), asked)
      expect(reply).toMatchObject({ cached: true, answers: { intent: { label: "refund" }, ...answers } })
      expect(requests).toHaveLength(1)
    }),
  )

  it.scopedLive("is asked again where its stored answer is no longer a label", () =>
    Effect.gen(function* () {
      const { ask, options, requests } = yield* paidOnce
      const narrowed = withCriteria({ other: null })
      expect(yield* ask(AnswererLayers.layerReplaying(options), narrowed)).toMatchObject({ fault: "unusable" })
      yield* ask(AnswererLayers.layerCaching(options), narrowed)
      expect(requests).toHaveLength(2)
    }),
  )

  it.scopedLive("leaves no readable text in the cache, and a damaged file costs one call", () =>
    Effect.gen(function* () {
      const { ask, options, requests, folder } = yield* paidOnce
      const [file] = filesIn(folder)
      const { encrypted } = JSON.parse(readFileSync(file, "utf8"))
      expect(readFileSync(file, "utf8") + Buffer.from(encrypted, "base64")).not.toContain("canary")
      writeFileSync(file, JSON.stringify({ format: 2, encrypted: encrypted.slice(0, -8) }))
      expect(yield* ask(AnswererLayers.layerCaching(options))).toHaveProperty("answers.intent.label", "refund")
      expect(requests).toHaveLength(2)
    }),
  )
})

it.scopedLive.each([
  { backend: "jev", handler: jevReply },
  { backend: "openai", handler: () => openAiReply('{"intent": "refund"}') },
])("$backend is asked again when fresh, or pinned to another model", ({ backend, handler }) =>
  Effect.gen(function* () {
    const { url, requests } = yield* serving((request) => handler(request))
    const ask = askerIn(sandbox().path("cache"))
    const calls: Array<number> = []
    for (const policy of [{}, { pinnedModel: "chat-1" }, { fresh: true }, { pinnedModel: "chat-2" }, {}]) {
      yield* ask(AnswererLayers.layerCaching({ backend, model: "chat-1", baseUrl: url }, policy))
      calls.push(requests.length)
    }
    expect(calls).toEqual([1, 1, 2, 3, 3])
  }),
)

describe("a cache of format 1", () => {
  const baseUrl = "http://127.0.0.1:47811"
  const jev = { backend: "jev", model: "jev-1.13.0", baseUrl } as const
  const chat = { backend: "openai", model: "chat-1", baseUrl, prompt } as const
  const noCalls = Layer.succeed(
    HttpClient.HttpClient,
    HttpClient.make(() => Effect.dieMessage("a call was made")),
  )
  const released = () => {
    const folder = sandbox().path("cache")
    cpSync(join(projectRoot, "test/fixtures/format1/cache"), folder, { recursive: true })
    const written = new Date("2026-11-05T12:00:00Z")
    for (const file of filesIn(folder)) utimesSync(file, written, written)
    return {
      ask: askerIn(folder, noCalls),
      entries: filesIn(folder).map((file) => JSON.parse(readFileSync(file, "utf8")).entry),
    }
  }

  it.effect.each([jev, chat])("gives $backend's reply whole, with its file's date, and its refusal", (options) =>
    Effect.gen(function* () {
      const { ask, entries } = released()
      const { reply } = entries.find((entry) => entry.reply?.model === options.model)
      for (const layer of [AnswererLayers.layerReplaying, AnswererLayers.layerCaching]) {
        expect(yield* ask(layer(options))).toEqual({ ...reply, cached: true, cachedOn: "2026-11-05" })
      }
      const refused = { questions, state: { user_message: "too long" }, sample: { id: "t2", repeat: 0 } }
      expect(yield* ask(AnswererLayers.layerReplaying(options), refused)).toMatchObject({ fault: "refused" })
    }),
  )

  it.effect("outlives a rewording once it has been read, but can't be read by new paths", () =>
    Effect.gen(function* () {
      const { ask } = released()
      yield* ask(AnswererLayers.layerCaching(chat))
      expect(yield* ask(AnswererLayers.layerCaching(chat), reworded)).toMatchObject({ cachedOn: "2026-11-05" })
      const elsewhere = AnswererLayers.layerReplaying({ ...chat, answers: { intent: "result.kind" } })
      expect(yield* ask(elsewhere)).toMatchObject({ fault: "not-cached" })
    }),
  )
})
