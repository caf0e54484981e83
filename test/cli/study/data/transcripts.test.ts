import { chmodSync, existsSync, statSync } from "node:fs"
import { expect, it } from "vitest"
import { labellingBox } from "../../../support/labelling.js"
import { jsonLines } from "../../../support/sandbox.js"
import { claude, codex, copilot, gemini, table } from "../../../support/transcripts.js"

const command = ["data", "transcripts", "--out", "mine.jsonl"]

it("writes every host's turns, once each, as data that a study runs on", async () => {
  const box = labellingBox(
    [],
    "data: mine.jsonl\nquestions: { route: { type: choice, criteria: { chat: null, fix: null } } }\ncandidate: { backend: router, strategy: rules }\n",
  )
  const first = [...claude.prompt("why?", table, "2026-01-01T10:00:00Z"), claude.reply("Because.")]
  const tooLong = claude.reply("x".repeat(17 * 2 ** 20))
  box.write("~/.claude/projects/app/a.jsonl", `${jsonLines([...first, tooLong])}{"type":"us`)
  box.write("~/.claude/projects/app/fork.jsonl", jsonLines([...first, ...claude.prompt("[pipeline:fix] do it")]))
  box.write("~/.claude/projects/app/a/subagents/b.jsonl", jsonLines(claude.prompt("a subagent's task")))
  box.write("~/.claude/projects/app/folder.jsonl/file", "")
  box.write("~/.codex/archived_sessions/rollout-c.jsonl", jsonLines(codex.prompt("你好")))
  box.write("~/.gemini/tmp/app/chats/d.jsonl", jsonLines(gemini.prompt("hello")))

  expect((await box.turnout(command)).stdout).toContain(
    `Read 4 turns in 4 conversations, 2 with a label. Skipped 2 lines of an unknown shape. Could not read 1 file (can't read ${box.path("~/.claude/projects/app/folder.jsonl")}: it is a folder).`,
  )
  expect(box.rows("mine.jsonl")).toMatchObject([
    { turn_id: "claude:a-1", user_message: "why?", route: "chat", label_origin: "no-route", gold_source: "model" },
    { user_message: "do it", previous_turn: { user_message: "why?" }, route: "fix", gold_source: "human" },
    { user_message: "你好", route: null },
    { user_message: "hello", route: null },
  ])
  expect(statSync(box.path("mine.jsonl")).mode & 0o777).toBe(0o600)
  await box.turnout(["study", "run", "study.yaml", "--out", "out"])
  expect(JSON.parse(box.read("out/report.json")).arms["candidate/V0"].n).toBe(2)
})

it("reads Gemini CLI's older whole-file chats, and one that it carried on in the newer form once", async () => {
  const box = labellingBox()
  const messages = [
    { id: "1", type: "user", timestamp: "2026-01-01T10:00:00Z", content: "[pipeline:fix] raise the limit" },
    { id: "2", type: "info", content: "Update available" },
    { id: "3", type: "gemini", content: "Raised." },
  ]
  const chats = "~/.gemini/tmp/app/chats"
  box.write(`${chats}/session-a.json`, JSON.stringify({ sessionId: "a", messages }, null, 2))
  box.write(`${chats}/session-a.jsonl`, jsonLines([...messages, ...gemini.prompt("thanks")]))
  box.write(`${chats}/session-b.json`, JSON.stringify({ kind: "subagent", messages: gemini.prompt("a task") }))
  box.write(`${chats}/session-c.json`, JSON.stringify({ sessionId: "c", messages: gemini.prompt("hello") }, null, 2))
  expect((await box.turnout(command)).stdout).not.toContain("Skipped")
  expect(box.rows("mine.jsonl")).toMatchObject([
    { turn_id: "gemini:session-a-1", user_message: "raise the limit", assistant_message: "Raised.", route: "fix" },
    { turn_id: "gemini:session-a-2", user_message: "thanks" },
    { user_message: "hello" },
  ])
})

it("writes nothing where there is no transcript", async () => {
  const box = labellingBox()
  expect(await box.turnout(command)).toMatchObject({ code: 1, stderr: expect.stringContaining("kept no prompt") })
  expect(existsSync(box.path("mine.jsonl"))).toBe(false)
})

it.each([
  ["is not on the PATH", undefined, "can't be started from the PATH"],
  ["fails", "echo 'database is locked' >&2; exit 1", "exited with 1"],
])(
  "reads the other hosts, and counts OpenCode's database as unread, where its command %s",
  async (_, script, cause) => {
    const box = labellingBox()
    const database = box.write("~/.local/share/opencode/opencode.db", "")
    box.write("~/.copilot/session-state/s1/events.jsonl", jsonLines(copilot.prompt("hello")))
    if (script) chmodSync(box.write("~/bin/opencode", `#!/bin/sh\n${script}\n`), 0o755)
    const { stdout } = await box.turnout(command, { env: { PATH: box.path("~/bin") } })
    expect(stdout).toContain(`Could not read 1 file (${database}: opencode, which reads it, ${cause}).`)
    expect(box.rows("mine.jsonl")).toMatchObject([{ turn_id: "copilot:s1-1", user_message: "hello" }])
  },
)
