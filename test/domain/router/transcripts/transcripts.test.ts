import { describe, expect, it } from "@effect/vitest"
import * as FastCheck from "effect/FastCheck"
import { history as claudeHistory } from "../../../../src/domain/router/hosts/claude/history.js"
import { history as codexHistory } from "../../../../src/domain/router/hosts/codex/history.js"
import { history as copilotHistory } from "../../../../src/domain/router/hosts/copilot/history.js"
import { history as geminiHistory } from "../../../../src/domain/router/hosts/gemini/history.js"
import { history as opencodeHistory } from "../../../../src/domain/router/hosts/opencode/history.js"
import { history as qwenHistory } from "../../../../src/domain/router/hosts/qwen/history.js"
import { marked } from "../../../../src/domain/router/routing/systemText.js"
import type { Shape } from "../../../../src/domain/router/transcripts/History.js"
import { Timeline } from "../../../../src/domain/router/transcripts/Timeline.js"
import { turnsOf } from "../../../../src/domain/router/transcripts/TranscriptTurn.js"
import { claude, codex, copilot, gemini, opencode, pointer, qwen, table } from "../../../support/transcripts.js"

const read = (reader: ReadonlyArray<Shape>, records: ReadonlyArray<unknown>) => {
  const timeline = new Timeline(reader)
  for (const record of records) timeline.add(typeof record === "string" ? record : JSON.stringify(record))
  const turns = turnsOf("c", timeline.events)
  const brief = turns.map(({ prompt, reply, label }) => [prompt, reply, label && `${label.route} by ${label.origin}`])
  return { turns, brief, unknown: timeline.unknownLines }
}

describe.each([
  ["Claude Code", claudeHistory.shapes, claude],
  ["Codex", codexHistory.shapes, codex],
  ["Gemini CLI", geminiHistory.shapes, gemini],
  ["Copilot CLI", copilotHistory.shapes, copilot],
  ["OpenCode", opencodeHistory.shapes, opencode],
  ["Qwen Code", qwenHistory.shapes, qwen],
])("%s", (_, reader, host) => {
  const conversation = [
    ...host.prompt("add billing", table),
    host.reply("Changed it.\n[turnout: route quick-dev]\n[turnout: DEV pass]"),
    host.stopReason(marked("REVIEW: read it"), "add billing"),
    host.reply("All green.\n[turnout: REVIEW pass]"),
    ...host.prompt("why?", pointer),
    host.reply("Because."),
    ...host.prompt("[pipeline:docs-only] 更新文件", marked("DOCS")),
    host.reply("好了。\n[turnout: route fix]"),
    ...host.prompt("rename it", marked("DEV: the router's own decision")),
    host.reply("Renamed.\n[turnout: DEV pass]"),
  ]

  it("takes labels from tags, route lines and unanswered tables, and never from the router", () => {
    const { brief, turns, unknown } = read(reader, conversation)
    expect(brief).toEqual([
      ["add billing", "All green.", "quick-dev by route-line"],
      ["why?", "Because.", "chat by no-route"],
      ["更新文件", "好了。", "docs-only by tag"],
      ["rename it", "Renamed.", undefined],
    ])
    expect(turns[1].previousTurn).toEqual({ user_message: "add billing", assistant_message: "All green." })
    expect(unknown).toBe(0)
  })

  it.each([
    ["no reply", []],
    ["a stage's report", [host.reply("Done.\n[turnout: DEV pass]")]],
    ["an edit", [host.edit, host.reply("Done.")]],
    ["a tool that is still running", [host.reply("Let me look."), host.tool]],
  ])("does not call it chat after %s", (_, after) => {
    expect(read(reader, [...host.prompt("do it", table), ...after]).turns.map(({ label }) => label)).toEqual([
      undefined,
    ])
  })

  it("does not take a table that was only pasted, or a command's reply", () => {
    const records = [
      ...host.prompt(table),
      host.reply("A table."),
      ...host.prompt("/review"),
      host.reply("[turnout: route fix]"),
    ]
    expect(read(reader, records).brief).toEqual([[table, "A table.", undefined]])
  })

  it("skips and counts what it doesn't know", () => {
    const { brief, unknown } = read(reader, ["{cut", { type: "novel" }, "null", "", ...conversation])
    expect([brief.length, unknown]).toEqual([4, 3])
  })

  const damaged = (value: unknown, junk: unknown, at: ReadonlyArray<number>): unknown => {
    const entries = typeof value === "object" && value !== null ? Object.entries(value) : []
    if (at.length === 0 || entries.length === 0) return junk
    const [key, inner] = entries[at[0] % entries.length]
    return Object.assign(structuredClone(value as object), { [key]: damaged(inner, junk, at.slice(1)) })
  }

  it.prop(
    "survives lines in any order, with any part replaced",
    [
      FastCheck.array(
        FastCheck.tuple(
          FastCheck.constantFrom(...conversation),
          FastCheck.boolean(),
          FastCheck.jsonValue(),
          FastCheck.array(FastCheck.nat(), { maxLength: 5 }),
        ),
      ),
    ],
    ([lines]) => {
      const { turns } = read(
        reader,
        lines.map(([line, isSound, junk, at]) => (isSound ? line : damaged(line, junk, at))),
      )
      for (const { prompt, reply } of turns) {
        expect(prompt).not.toMatch(/^$|\[turnout|\[pipeline|<hook_context/)
        expect(reply).not.toContain("[turnout:")
      }
    },
    { fastCheck: { numRuns: 300 } },
  )
})

describe("what was undone is left out", () => {
  it("in Claude Code, with side chains, summaries and tool results", () => {
    const user = (content: unknown, fields = {}) => ({ type: "user", message: { content }, ...fields })
    const { brief } = read(claudeHistory.shapes, [
      user("first"),
      claude.reply("one"),
      user("undone", { parentUuid: "a" }),
      user("also undone", { parentUuid: "b" }),
      user(
        [
          { type: "text", text: "<ide_opened_file>x</ide_opened_file>" },
          { type: "text", text: "second" },
        ],
        { parentUuid: "a" },
      ),
      user("a subagent's task", { isSidechain: true }),
      user("a summary", { isCompactSummary: true }),
      user([{ type: "tool_result", content: table }]),
    ])
    expect(brief.map(([prompt]) => prompt)).toEqual(["first", "second"])
  })

  it("in Codex, with its older events and its subagents", () => {
    const event = (payload: object) => ({ type: "event_msg", payload })
    const records = [
      event({ type: "user_message", message: "first" }),
      event({ type: "agent_message", message: "one" }),
      ...codex.prompt("undone"),
      event({ type: "thread_rolled_back", num_turns: 1 }),
    ]
    expect(read(codexHistory.shapes, records).brief).toEqual([["first", "one", undefined]])
    expect(
      read(codexHistory.shapes, [{ type: "session_meta", payload: { source: { subagent: "review" } } }, ...records])
        .brief,
    ).toEqual([])
  })

  it("in Gemini CLI, with rewritten messages and another hook's stop reason", () => {
    const { brief } = read(geminiHistory.shapes, [
      { id: "1", type: "user", content: "see @a.ts\n--- Content from referenced files ---\n[pipeline:full]" },
      { id: "2", type: "gemini", content: "draft" },
      { id: "2", type: "gemini", content: [{ text: "hidden", thought: true }, { text: "final" }] },
      gemini.stopReason("Run the linter first.", "see @a.ts"),
      { id: "3", type: "user", content: "undone" },
      { $rewindTo: "3" },
    ])
    expect(brief).toEqual([["see @a.ts", "final", undefined]])
  })
})

describe("a turn in plan mode has no route line, and is not chat for that", () => {
  const event = (payload: object) => ({ type: "event_msg", payload })
  const inPlanMode = ([typed, ...rest]) => [{ ...typed, permissionMode: "plan" }, ...rest]
  const asked = (host) => host.prompt("add billing", table)

  it.each([
    ["typed so in Claude Code", claudeHistory.shapes, claude, inPlanMode(asked(claude))],
    [
      "entered by Claude Code",
      claudeHistory.shapes,
      claude,
      [...asked(claude), { type: "assistant", message: { content: [{ type: "tool_use", name: "EnterPlanMode" }] } }],
    ],
    [
      "typed so in Codex",
      codexHistory.shapes,
      codex,
      [event({ type: "task_started", collaboration_mode_kind: "plan" }), ...asked(codex)],
    ],
    [
      "that gives a plan in Codex",
      codexHistory.shapes,
      codex,
      [...asked(codex), event({ type: "item_completed", item: { type: "Plan" } })],
    ],
    [
      "entered by Gemini CLI",
      geminiHistory.shapes,
      gemini,
      [...asked(gemini), { ...gemini.tool, toolCalls: [{ name: "enter_plan_mode" }] }],
    ],
  ])("%s", (_, reader, host, planning) => {
    const chat = (prompt: string) => [...host.prompt(prompt, table), host.reply("Because.")]
    const { turns } = read(reader, [...chat("why?"), ...planning, host.reply("Monthly or yearly?"), ...chat("how so?")])
    expect(turns.map(({ label }) => label?.route)).toEqual(["chat", undefined, "chat"])
  })
})

it("reads a prompt typed during Claude Code's turn, and gives it no label that may be the earlier prompt's", () => {
  const queued = (prompt: unknown, commandMode = "prompt") => ({
    type: "attachment",
    attachment: { type: "queued_command", prompt, commandMode },
  })
  const { brief, unknown } = read(claudeHistory.shapes, [
    ...claude.prompt("add billing", table),
    claude.tool,
    queued("the build is done", "task-notification"),
    queued("use postgres"),
    claude.reply("Done.\n[turnout: route standard]"),
    queued([{ type: "text", text: "[pipeline:fix] and the typo" }]),
  ])
  expect(brief).toEqual([
    ["add billing", "", undefined],
    ["use postgres", "Done.", undefined],
    ["and the typo", "", "fix by tag"],
  ])
  expect(unknown).toBe(0)
})

it("leaves out what a subagent said and a rewind undid in Copilot CLI", () => {
  const [, undone] = copilot.prompt("delete it all")
  const { brief } = read(copilotHistory.shapes, [
    ...copilot.prompt("why?"),
    copilot.reply("Because."),
    { ...copilot.stopReason("a subagent's task"), agentId: "a1" },
    { ...copilot.reply("a subagent's reply"), agentId: "a1" },
    { ...undone, id: "e7" },
    { type: "session.snapshot_rewind", data: { upToEventId: "e7" } },
  ])
  expect(brief).toEqual([["why?", "Because.", undefined]])
})

it("leaves out a notification and what a rewind undid in Qwen Code", () => {
  const { brief } = read(qwenHistory.shapes, [
    ...qwen.prompt("why?"),
    { ...qwen.stopReason("a cron's prompt"), subtype: "cron" },
    qwen.reply("Because."),
    ...qwen.prompt("delete it all"),
    { type: "system", subtype: "rewind", parentUuid: "before delete it all" },
  ])
  expect(brief).toEqual([["why?", "Because.", undefined]])
})
