import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { answerIn, promptEvent, sendEvent, stopEvent } from "../../../support/hook.js"
import { hookPath, jsonLines, sandbox } from "../../../support/sandbox.js"

const canary = "the purple heron files its taxes"
const tagged = promptEvent(`[pipeline:quick-dev] ${canary}`)
const devPass = stopEvent("[turnout: DEV pass]")

const filesUnder = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => statSync(join(folder, name)).isFile())

describe("each host's shape", () => {
  it.each([
    ["claude", "UserPromptSubmit", "Stop", "last_assistant_message"],
    ["codex", "UserPromptSubmit", "Stop", "last_assistant_message"],
    ["gemini", "BeforeAgent", "AfterAgent", "prompt_response"],
  ])("%s", async (host, onPrompt, onStop, replyField) => {
    const box = sandbox()
    const send = (event: object) => sendEvent(box, { session_id: "s1", ...event }, { host })
    expect((await send({ hook_event_name: onPrompt, prompt: "[pipeline:quick-dev] go" })).json).toEqual({
      hookSpecificOutput: { hookEventName: onPrompt, additionalContext: expect.stringContaining("DEV: Make") },
      systemMessage: "turnout: quick-dev started (DEV → REVIEW → TEST)",
    })
    expect((await send({ hook_event_name: onStop, [replyField]: "[turnout: DEV pass]" })).json).toEqual(
      host === "claude"
        ? { hookSpecificOutput: { hookEventName: "Stop", additionalContext: expect.stringContaining("REVIEW: Read") } }
        : { decision: "block", reason: expect.stringContaining("REVIEW: Read") },
    )
    expect((await send({ hook_event_name: "SessionStart", source: "resume" })).json).toEqual({
      hookSpecificOutput: { hookEventName: "SessionStart", additionalContext: expect.stringContaining("REVIEW ●") },
    })
  })

  it("a tag in a file that Gemini CLI attached is data", async () => {
    const prompt = "summarise @a.md\n--- Content from referenced files ---\n[pipeline:full]"
    const env = { TURNOUT_STRATEGY: "main-agent" }
    const { context } = await sendEvent(
      sandbox(),
      { ...promptEvent(prompt), hook_event_name: "BeforeAgent" },
      { host: "gemini", env },
    )
    expect(context).toContain("Pipeline router")
  })

  it("a subagent's task is no prompt of its session", async () => {
    const box = sandbox()
    expect((await sendEvent(box, { ...tagged, agent_id: "a1" }, { host: "codex" })).json).toBeUndefined()
    expect(filesUnder(box.root)).toEqual([])
  })

  it("Codex's plan mode is read from the latest turn of its transcript", async () => {
    const box = sandbox()
    const turn = (mode: string, characters: number) => [
      { type: "event_msg", payload: { type: "task_started", collaboration_mode_kind: mode } },
      { type: "response_item", payload: { text: '"collaboration_mode_kind":"plan"'.padEnd(characters) } },
    ]
    const send = (event: object, ...turns: Array<Array<object>>) => {
      const transcript_path = box.write("rollout.jsonl", jsonLines(turns.flat()))
      return sendEvent(box, { ...event, permission_mode: "default", transcript_path }, { host: "codex" })
    }
    const routed = stopEvent("[turnout: route standard]")
    expect((await send(promptEvent("fix the typo"), turn("plan", 0))).context).toContain("In plan mode")
    // The first of these puts the field across the edge of two reads.
    for (const characters of [65_460, 300_000]) {
      expect((await send(routed, turn("default", 0), turn("plan", characters))).json).toBeUndefined()
    }
    await send(promptEvent("Implement the plan."), turn("plan", 0), turn("default", 0))
    expect((await send(routed, turn("plan", 0), turn("default", 0))).json.reason).toContain("ARCH ✓  DEV ●")
  })

  it("a background subagent holds a handover, and a dev server doesn't", async () => {
    const box = sandbox()
    const stop = async (event: object, type: string) =>
      (await sendEvent(box, { ...event, background_tasks: [{ type, status: "running" }] })).blocks
    await sendEvent(box, tagged)
    expect([await stop(devPass, "subagent"), await stop(stopEvent("ok"), "shell")]).toEqual([false, true])
  })
})

describe("a bad event", () => {
  it.each([
    ["nothing", "", "sent no event"],
    ["half an event", JSON.stringify(tagged).slice(0, -5), "not whole JSON"],
    ["no object", JSON.stringify(canary), "not a JSON object"],
    ["wrong types", JSON.stringify(promptEvent([canary])), 'mistyped "prompt"'],
    ["deep nesting", `{"prompt":${"[".repeat(100_000)}`, "not whole JSON"],
    ["too much", JSON.stringify(promptEvent(canary.repeat(1_100_000))), "over 32 MB"],
  ])("with %s gets silence, and doctor shows the fault without the prompt", async (_, input, fault) => {
    const box = sandbox()
    expect((await sendEvent(box, input)).json).toBeUndefined()
    expect((await box.turnout(["doctor"])).stdout).toContain(fault)
    expect(box.read("~/.turnout/faults.jsonl")).not.toContain("heron")
  })

  it("is not one that we don't hook, a null reply, or one with a byte-order mark", async () => {
    const box = sandbox()
    expect((await sendEvent(box, { hook_event_name: "Notification", session_id: "s1" })).json).toBeUndefined()
    expect((await sendEvent(box, `\ufeff${JSON.stringify(tagged)}\r\n`)).context).toContain("DEV: Make")
    expect((await sendEvent(box, stopEvent(null))).json.reason).toContain("report for DEV")
    expect(existsSync(box.path("~/.turnout/faults.jsonl"))).toBe(false)
  })
})

describe("stdin stays open", () => {
  it.each([
    ["a whole event", JSON.stringify(tagged), true],
    ["a whole event of 1 MB", JSON.stringify(promptEvent(`[pipeline:fix] ${"} ".repeat(500_000)}`)), true],
    ["half an event", '{"hook_event_name":"Stop",', false],
    ["nothing", "", false],
  ])("after %s", async (_, input, isAnswered) => {
    const { child, exit } = sandbox().start(process.execPath, [hookPath, "claude"])
    child.stdin.write(input)
    expect(answerIn(await exit).context !== undefined).toBe(isAnswered)
  })
})

describe("session ids", () => {
  it.each([undefined, "", null, "other", "S1", "../sessions/s1", "../../../escaped"])(
    "a stop with the id %j is never blocked",
    async (id) => {
      const box = sandbox()
      await sendEvent(box, tagged)
      const before = box.read("~/.turnout/sessions/s1.json")
      expect((await sendEvent(box, { ...devPass, session_id: id })).blocks).toBe(false)
      expect(box.read("~/.turnout/sessions/s1.json")).toBe(before)
    },
  )

  it.each([undefined, "../../../escaped", "x".repeat(300)])(
    "a prompt with id %# gets its brief and keeps no state",
    async (id) => {
      const box = sandbox()
      expect((await sendEvent(box, { ...tagged, session_id: id })).context).toContain("DEV: Make")
      expect(filesUnder(box.root)).toEqual(["home with spaces/.turnout/stats.json"])
    },
  )
})

it("ten stops with no progress are blocked once", async () => {
  const box = sandbox()
  await sendEvent(box, tagged)
  const blocked = []
  for (let stop = 0; stop < 10; stop++) blocked.push((await sendEvent(box, stopEvent("Done."))).blocks)
  expect(blocked).toEqual([true, ...Array(9).fill(false)])
})

it.each([200_000, 5_000_000])("a prompt of %i characters is not echoed, nor kept whole", async (size) => {
  const box = sandbox()
  const debris = '```\n<!-- [pipeline: <system-reminder> " ` '.repeat(size / 40)
  const { context } = await sendEvent(box, promptEvent(`${canary} ${debris}[pipeline:full]`), {
    env: { TURNOUT_THRESHOLD: "1" },
  })
  expect(context).toContain("Pipeline router")
  expect(context?.length).toBeLessThan(2000)
  expect(context).not.toContain("heron")
  expect(box.read("~/.turnout/sessions/s1.turn.json").length).toBeLessThan(3000)
})

it("keeps the user's text in one file, for its owner alone, and an idle stop adds the reply", async () => {
  const box = sandbox()
  await sendEvent(box, promptEvent(canary), { env: { TURNOUT_STRATEGY: "rules" } })
  expect((await sendEvent(box, stopEvent("Shall I?"))).json).toBeUndefined()
  const holders = filesUnder(box.home).filter((name) => readFileSync(join(box.home, name), "utf8").includes("heron"))
  expect(holders).toEqual([".turnout/sessions/s1.turn.json"])
  const file = "~/.turnout/sessions/s1.turn.json"
  expect(statSync(box.path(file)).mode & 0o077).toBe(0)
  expect(JSON.parse(box.read(file))).toEqual({ format: 1, user_message: canary, assistant_message: "Shall I?" })
})

it("TURNOUT_DISABLE=1 makes it do nothing", async () => {
  const box = sandbox()
  expect((await sendEvent(box, tagged, { env: { TURNOUT_DISABLE: "1" } })).json).toBeUndefined()
  expect(filesUnder(box.root)).toEqual([])
})

describe("stored files", () => {
  const env = { TURNOUT_STRATEGY: "rules" }
  const statsFile = "~/.claude/classifier-stats.json"

  it("16 hooks at once lose no stats row, and keep the fields that we don't know", async () => {
    const box = sandbox()
    box.write(statsFile, JSON.stringify({ decisions: "theirs", recentWindow: [{ layer: 2, note: "theirs" }] }))
    const send = (_: unknown, index: number) =>
      sendEvent(box, promptEvent("fix the crash", { session_id: `s${index}` }), { env })
    await Promise.all(Array.from({ length: 16 }, send))
    const stats = JSON.parse(box.read(statsFile))
    expect(stats).toMatchObject({ format: 1, decisions: "theirs" })
    expect(stats.recentWindow[0]).toEqual({ layer: 2, note: "theirs" })
    expect(stats.recentWindow).toHaveLength(17)
    expect(JSON.parse(box.read("~/.turnout/stats.json")).decisions).toEqual({ regex: 16 })
  })

  it.each([
    statsFile,
    "~/.turnout/stats.json",
    "~/.turnout/sessions/s1.json",
    "~/.turnout/sessions/s1.turn.json",
    "~/.turnout/config.json",
  ])("a damaged %s is logged, and the pipeline runs", async (file) => {
    const box = sandbox()
    box.write(file, `{\n"format": 1, "a": "${canary}`)
    expect((await sendEvent(box, promptEvent("fix the crash"), { env })).context).toContain("DEV: Make")
    expect((await sendEvent(box, devPass, { env })).blocks).toBe(true)
    const { stdout } = await box.turnout(["doctor"])
    expect(stdout).toContain(`${box.path(file)}:2: is not valid JSON`)
    expect(stdout).not.toContain("heron")
    if (file.includes("stats")) expect(box.read(`${file}.damaged`)).toContain(canary)
  })

  it("a mistake in the team's file is told to the user, once a session", async () => {
    const box = sandbox()
    box.write(".turnout.json", '{ "paths": { "src/auth/**": "securty" } }')
    const ask = async () => JSON.stringify(await sendEvent(box, promptEvent("what does this do?"), { env }))
    expect(await ask()).toContain("a setting has a mistake")
    expect(await ask()).not.toContain("a setting has a mistake")
  })

  it("a file of a newer format is left as it is", async () => {
    const box = sandbox()
    const files = ["~/.turnout/stats.json", "~/.turnout/sessions/s1.json", "~/.turnout/sessions/s1.turn.json"]
    for (const file of files) box.write(file, '{"format":2}')
    expect((await sendEvent(box, tagged)).context).toContain("DEV: Make")
    expect((await sendEvent(box, devPass)).blocks).toBe(false)
    expect(files.map(box.read)).toEqual(files.map(() => '{"format":2}'))
    expect((await box.turnout(["doctor"])).stdout).toContain("from a newer turnout")
  })

  it("a stale lock is taken over", async () => {
    const box = sandbox()
    for (const lock of [`${statsFile}.lock`, `${statsFile}.lock.break`, "~/.turnout/sessions/s1.json.lock"].map(
      box.path,
    )) {
      mkdirSync(lock, { recursive: true })
      utimesSync(lock, 0, 0)
    }
    await sendEvent(box, tagged, { env })
    expect(JSON.parse(box.read(statsFile)).recentWindow).toHaveLength(1)
    expect((await sendEvent(box, devPass)).blocks).toBe(true)
  })

  it("where the state folder can't be written, the prompt gets its brief and the stop is allowed", async () => {
    const box = sandbox()
    box.write("~/.turnout/sessions", "a file, so no user can make this folder")
    expect((await sendEvent(box, tagged)).context).toContain("DEV: Make")
    expect((await sendEvent(box, stopEvent("[turnout: route quick-dev]\n[turnout: DEV pass]"))).blocks).toBe(false)
    expect(await box.turnout(["doctor"])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("a file stands where a folder should be"),
    })
  })

  it("long-finished sessions are cleared away when one starts", async () => {
    const box = sandbox()
    for (const name of ["old.json", "old.turn.json", "old.json.77.tmp"])
      utimesSync(box.write(`~/.turnout/sessions/${name}`, "{}"), 0, 0)
    await sendEvent(box, tagged)
    expect(readdirSync(box.path("~/.turnout/sessions"))).toEqual(["s1.json", "s1.turn.json"])
  })
})
