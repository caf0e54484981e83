import { readFileSync } from "node:fs"
import { describe, expect, it, onTestFinished } from "vitest"
import { promptEvent, sendEvent, stopEvent } from "../../../support/hook.js"
import {
  anthropicReply,
  choice,
  type Handler,
  jevReply,
  modelServer,
  openAiReply,
} from "../../../support/modelServer.js"
import { projectRoot, sandbox } from "../../../support/sandbox.js"

const key = "canary-key-0451"
const prompt = "the purple heron wants a tax system"
const chatAnswer = JSON.stringify({ route: { label: "standard", confidence: 0.9 } })

const serve = async (handler: Handler) => {
  const server = await modelServer(handler)
  onTestFinished(server.close)
  return server
}

/** With this threshold the model decides nothing, so each prompt goes on to the remote layer. */
const withJev = (url: string) => ({
  TURNOUT_THRESHOLD: "1",
  TURNOUT_REMOTE: "jev",
  TYPESAFE_BASE_URL: url,
  TYPESAFE_API_KEY: key,
})

it.each<[string, Handler, (url: string) => Record<string, string>, string]>([
  ["jev", (request) => jevReply(request, { route: choice("standard") }), withJev, "/v1/systemone"],
  [
    "anthropic",
    () => anthropicReply(chatAnswer),
    (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: key }),
    "/v1/messages",
  ],
  [
    "openai",
    () => openAiReply(chatAnswer),
    (url) => ({ TURNOUT_REMOTE_BASE_URL: `${url}/v1`, TURNOUT_REMOTE_MODEL: "llama3" }),
    "/v1/chat/completions",
  ],
])("%s gets the prompt and the previous turn, and its pick starts", async (backend, handler, envFor, route) => {
  const [box, server] = [sandbox(), await serve(handler)]
  const env = { TURNOUT_THRESHOLD: "1", TURNOUT_REMOTE: backend, ...envFor(server.url) }
  await sendEvent(box, stopEvent("Shall I build it?"))
  expect((await sendEvent(box, promptEvent(prompt), { env })).context).toContain("standard pipeline: PLAN ●")
  expect(server.requests).toMatchObject([
    { path: route, text: expect.stringMatching(/purple heron.*Shall I build it/s) },
  ])
  expect(JSON.parse(box.read("~/.turnout/stats.json")).recentWindow).toMatchObject([
    { layer: 3, source: "llm", matchedRule: "model" },
  ])
})

const manualsConfigs = [
  ...readFileSync(`${projectRoot}/docs/configuration.md`, "utf8").matchAll(/```json\n(\{\s*"remote"[^`]*)```/g),
].map(([, json]) => JSON.parse(json))

it.each([...manualsConfigs, { remote: "openai" }])("the manual's config %j starts a pipeline", async (config) => {
  // The server's model thinks past the deadline unless told not to, or the server refuses a JSON Schema.
  const server = await serve(({ body }) => {
    if (config.remote === "anthropic") return anthropicReply(chatAnswer)
    const suits =
      body.model === "my-model" ? body.response_format.type === "json_object" : body.reasoning_effort === "none"
    return suits ? openAiReply(chatAnswer) : { status: 400, body: {} }
  })
  const box = sandbox()
  box.write("~/.turnout/config.json", JSON.stringify({ ...config, threshold: 1, remote_base_url: server.url }))
  const { context } = await sendEvent(box, promptEvent(prompt), { env: { ANTHROPIC_API_KEY: key } })
  expect(context).toContain("PLAN ●")
})

it("is not called on a key alone, for a tag, while a pipeline runs, or for what the rules are sure of", async () => {
  const [box, server] = [sandbox(), await serve(jevReply)]
  const env = withJev(server.url)
  await sendEvent(box, promptEvent(prompt), { env: { ...env, TURNOUT_REMOTE: "" } })
  await sendEvent(box, promptEvent("what is this?"), { env: { ...env, TURNOUT_STRATEGY: "rules" } })
  await sendEvent(box, promptEvent("[pipeline:fix] go"), { env })
  await sendEvent(box, promptEvent(prompt), { env })
  expect(server.requests).toEqual([])
})

it("an answer that is itself unsure leaves the choice to the agent", async () => {
  const server = await serve((request) => jevReply(request, { route: choice("full", 0.3) }))
  expect((await sendEvent(sandbox(), promptEvent(prompt), { env: withJev(server.url) })).context).toContain(
    "Pipeline router",
  )
})

describe("every remote call fails", () => {
  it.each<[string, Handler]>([
    ["a wrong key", () => ({ status: 401, body: { detail: { error_type: "authentication_error", message: key } } })],
    ["an error that echoes the state", ({ body }) => ({ status: 422, body: { detail: [{ input: body.state }] } })],
    ["an overload", () => ({ status: 529, headers: { "retry-after": "30" }, body: {} })],
    ["a page", () => ({ body: "<html>" })],
    ["an unknown label", (request) => jevReply(request, { route: choice("toString") })],
    ["silence", () => undefined],
  ])("with %s: the agent gets the table, and doctor says so", async (_, handler) => {
    const [box, server] = [sandbox(), await serve(handler)]
    const env = withJev(server.url)
    expect((await sendEvent(box, promptEvent(prompt), { env })).context).toContain("Pipeline router")
    const { stdout } = await box.turnout(["doctor"], { env })
    expect(stdout).toContain("the remote layer (jev) failed")
    expect(stdout + box.read("~/.turnout/faults.jsonl")).not.toMatch(/heron|canary/)
  })

  it("with no key: doctor names the variable", async () => {
    const { code, stdout } = await sandbox().turnout(["doctor"], { env: { TURNOUT_REMOTE: "jev" } })
    expect([code, stdout]).toEqual([1, expect.stringContaining("TYPESAFE_API_KEY")])
  })
})

it("two prompts overlap and the first is slower: the newer decision stands", async () => {
  const box = sandbox()
  const server = await serve((request, raw) => {
    const answer = JSON.stringify(jevReply(request, { route: choice("full") }).body)
    void sendEvent(box, promptEvent("[pipeline:docs-only] never mind")).then(() => raw.end(answer))
    return undefined
  })
  await sendEvent(box, promptEvent(prompt), { env: withJev(server.url) })
  await expect
    .poll(async () => (await box.turnout(["status"])).stdout, { timeout: 30_000 })
    .toContain("docs-only  DOCS ●")
  expect(JSON.parse(box.read("~/.turnout/sessions/s1.turn.json")).user_message).toBe("never mind")
})
