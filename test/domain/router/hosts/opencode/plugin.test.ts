/** The plugin's own source, loaded as OpenCode loads it, with a stand-in for OpenCode's client and for the hook. */
import { existsSync } from "node:fs"
import { afterEach, beforeEach, expect, it, vi } from "vitest"
import { pluginSource } from "../../../../../src/domain/router/hosts/opencode/plugin.js"
import { sandbox } from "../../../../support/sandbox.js"

const message = { id: "m1", agent: "docs", model: { providerID: "p", modelID: "m", variant: "high" } }
const text = (text: string) => ({ id: "p1", type: "text", text })

const loaded = async (hook: string) => {
  const box = sandbox()
  const log = box.path("events")
  const file = box.write("turnout.mjs", pluginSource(`(cat; echo) >> '${log}'; ${hook}`))
  const session = {
    get: async ({ path }) => ({ data: { parentID: path.id === "child" ? "s1" : undefined } }),
    message: async () => ({ data: { info: {} } }),
    messages: vi.fn(async () => ({ data: [] as Array<object> })),
    prompt: vi.fn(),
    promptAsync: vi.fn(),
  }
  const client = { session, tui: { showToast: vi.fn(async () => {}) } }
  const hooks = await (await import(file)).Turnout({ client, directory: box.cwd })
  return {
    box,
    client,
    hooks,
    /** The whole lines of the log, which a hook may be writing. */
    events: () => (existsSync(log) ? box.read("events").split("\n").slice(0, -1) : []).map((line) => JSON.parse(line)),
    type: async (prompt: string, sessionID = "s1") => {
      const parts = [text(prompt)]
      await hooks["chat.message"]({ sessionID }, { message, parts })
      return parts
    },
    /** Ends the turn with this last message, and waits for all that follows. */
    idle: async (info: object) => {
      session.messages.mockResolvedValue({ data: [{ info: { id: "m2", ...info }, parts: [text("Done.")] }] })
      await hooks.event({ event: { type: "session.idle", properties: { sessionID: "s1" } } })
      await hooks.dispose()
    },
  }
}

const answering = `echo '{"text":"a brief","notice":"a line"}'`

beforeEach(() => void vi.spyOn(console, "error").mockImplementation(() => {}))
afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

it("adds the hook's text to a prompt, shows its line, and goes on under the user's agent and model", async () => {
  const { type, idle, client } = await loaded(answering)
  expect(await type("go")).toMatchObject([{ text: "go" }, { text: "a brief", synthetic: true, messageID: "m1" }])
  await idle({ finish: "stop" })
  expect(client.tui.showToast.mock.calls[0]).toMatchObject([{ body: { message: "a line" } }])
  expect(client.session.promptAsync.mock.calls).toMatchObject([
    [{ body: { agent: "docs", model: message.model, variant: "high", parts: [{ text: "a brief" }] } }],
  ])
})

it.each([
  [
    "says how to go on when OpenCode exits with a brief unanswered",
    answering,
    [[expect.stringContaining("--session s1")]],
  ],
  ["says nothing when it exits after the last stage", "true", []],
])("%s", async (_, hook, lines) => {
  const { type, idle } = await loaded(hook)
  await type("go")
  await idle({ finish: "stop" })
  expect(vi.mocked(console.error).mock.calls).toEqual(lines)
})

it("hands over before the session is idle when a reply ends with a report, and only once", async () => {
  const { type, idle, hooks, client, events } = await loaded(answering)
  await type("go")
  for (const text of ["[turnout: route fix]", "Done.\n[turnout: DEV pass]"])
    await hooks["experimental.text.complete"]({ sessionID: "s1", messageID: "m2" }, { text })
  await idle({ finish: "stop" })
  expect(client.session.prompt.mock.calls).toMatchObject([[{ body: { noReply: true } }]])
  expect(events().map(({ hook_event_name }) => hook_event_name)).toEqual(["Prompt", "Stop", "End"])
})

it.each([
  ["was interrupted", { error: { name: "MessageAbortedError" } }],
  ["was refused a tool", { finish: "tool-calls" }],
  ["compacted the session", { finish: "stop", summary: true }],
])("doesn't go on after a turn that %s", async (_, info) => {
  const { type, idle, client } = await loaded(answering)
  await type("go")
  await idle(info)
  expect(client.session.promptAsync).not.toHaveBeenCalled()
})

it("routes no subagent's task, and sends its edits ahead of the stop", async () => {
  const { box, type, idle, hooks, events } = await loaded("true")
  await type("go")
  await type("a task", "child")
  const write = { tool: "write", sessionID: "child", callID: "c1", args: { filePath: box.write("a", "old") } }
  await hooks["tool.execute.before"](write, write)
  await hooks["tool.execute.after"](write, {})
  await idle({ finish: "stop" })
  expect(events()[1]).toMatchObject({ old_content: "old" })
  expect(events().map((event) => `${event.hook_event_name} ${event.session_id}`)).toEqual([
    "Prompt s1",
    "Edit s1",
    "Stop s1",
    "End s1",
  ])
})

it.each([
  ["is missing", "no-such-program"],
  ["crashes", "printf '{\"te'; kill -9 $$"],
  ["prints prose", "echo hello"],
  ["prints another shape", `echo '{"text":[1],"notice":{}}'`],
  ["prints null", "echo null"],
  ["never stops printing", "yes"],
])("leaves the turn alone when the hook %s", async (_, hook) => {
  const { type, idle, client } = await loaded(hook)
  expect(await type("go")).toEqual([text("go")])
  await idle({ finish: "stop" })
  expect(client.session.promptAsync).not.toHaveBeenCalled()
  expect(client.tui.showToast).not.toHaveBeenCalled()
})

it("waits once for a hook that hangs, and then leaves it alone", async () => {
  const { type, events } = await loaded("sleep 600")
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] })
  const first = type("go")
  await vi.waitUntil(() => events().length > 0, 10_000)
  await vi.runAllTimersAsync()
  expect([await first, await type("again")]).toEqual([[text("go")], [text("again")]])
  expect(events()).toHaveLength(1)
})

it("throws nothing into OpenCode when its client fails or an event has another shape", async () => {
  const { hooks, client, type } = await loaded(answering)
  client.session.messages.mockRejectedValue(new Error("gone"))
  expect(await type("go")).toMatchObject([{ text: "go" }, { text: "a brief" }])
  for (const hook of Object.values<(...args: Array<unknown>) => unknown>(hooks))
    await expect(hook(undefined, null)).resolves.toBeUndefined()
})
