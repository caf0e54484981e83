import { describe, expect, it } from "vitest"
import { changedLines } from "../../../../src/domain/router/hosts/edits.js"
import type { HostId } from "../../../../src/domain/router/hosts/Host.js"
import { encodeAnswer, isFromAnotherHost, readEvent } from "../../../../src/domain/router/hosts/wire.js"
import { samples as copilotSamples, stopRow } from "../../../support/hosts/copilot.js"

const reader =
  (host: HostId) =>
  (hook_event_name: string, fields: object, rows: ReadonlyArray<object> = []) =>
    readEvent(host, { hook_event_name, session_id: "s1", ...fields }, rows.map((row) => JSON.stringify(row)).reverse())

const edit = (...files: Array<[string, number]>) =>
  expect.objectContaining({ _tag: "Edit", sessionId: "s1", files: files.map(([path, lines]) => ({ path, lines })) })

it.each([
  ["", "a\nb\n", 2],
  ["a\nb", "a\nb\n", 0],
  ["a\nb\nc", "a\nB\nc", 2],
  ["}\n}", "}\n}\n}\n}", 2],
])("%j to %j changes %i lines", (before, after, lines) => {
  expect(changedLines(before, after)).toBe(lines)
})

describe("Claude Code", () => {
  const read = reader("claude")
  const running = (type: string) => ({ type, status: "running" })

  it.each([
    [{ background_tasks: [running("shell")] }, undefined],
    [{ background_tasks: [{ type: "subagent", status: "completed" }], session_crons: [] }, undefined],
    [{ background_tasks: [running("shell"), running("subagent")], session_crons: [{}] }, "subagent"],
    [{ background_tasks: [running("shell")], session_crons: [{ recurring: true }] }, "wake-up"],
  ])("a stop with %j waits for: %s", (fields, pending) => {
    expect(read("Stop", fields)).toMatchObject({ pending })
  })

  it("hands over quietly, and reminds with a block", () => {
    const answer = (insists: object) =>
      JSON.parse(encodeAnswer("claude", "Stop", { output: { systemMessage: "go on", ...insists } }))
    expect(answer({})).toEqual({ hookSpecificOutput: { hookEventName: "Stop", additionalContext: "go on" } })
    expect(answer({ insists: true })).toEqual({ decision: "block", reason: "go on" })
  })

  it.each([
    ["Edit", { file_path: "/a" }, { structuredPatch: [{ lines: [" a", "-b", "+c"] }, { lines: ["+-d", "\\ No"] }] }, 3],
    ["Edit", { file_path: "/a", old_string: "a\nb", new_string: "a\nc" }, { originalFile: "x\na\nb" }, 2],
    ["Write", { file_path: "/a", content: "a\nb" }, { type: "update", structuredPatch: [], originalFile: "a\nb" }, 0],
    ["NotebookEdit", { notebook_path: "/a", new_source: "x\ny" }, { old_source: "z" }, 3],
  ])("counts a subagent's %s %#", (tool_name, tool_input, tool_response, lines) => {
    expect(read("PostToolUse", { agent_id: "a1", tool_name, tool_input, tool_response })).toEqual(edit(["/a", lines]))
  })

  it("counts no tool that only reads, and no edit with an error", () => {
    expect(read("PostToolUse", { tool_name: "Read", tool_input: { file_path: "/a" } })).toBeUndefined()
    const failed = {
      tool_name: "NotebookEdit",
      tool_input: { notebook_path: "/a" },
      tool_response: { error: "No cell" },
    }
    expect(read("PostToolUse", failed)).toBeUndefined()
  })

  it.each(["turnout-reviewer", "turnout:turnout-reviewer"])("gives the verdict of %s", (agent_type) => {
    expect(read("SubagentStop", { agent_id: "a1", agent_type, last_assistant_message: "bad" })).toMatchObject({
      _tag: "Subagent",
      sessionId: "s1",
      agent: "turnout-reviewer",
      reply: "bad",
    })
  })

  it.each([
    ["/branch", [{ type: "assistant", requestSessionId: "older", forkedFrom: { sessionId: "parent" } }], "parent"],
    ["--fork-session", ["older", "parent"].map((id) => ({ type: "assistant", requestSessionId: id })), "parent"],
    ["a fork that went on", ["parent", "s1"].map((id) => ({ type: "assistant", requestSessionId: id })), "parent"],
    ["/clear", [{ type: "user", session_id: "parent", message: { role: "assistant" } }], undefined],
  ])("finds the parent after %s", (_, rows, parentId) => {
    expect(read("SessionStart", { source: "fork" }, rows)).toMatchObject({ change: "resumed", isFork: true, parentId })
    const stop = read("Stop", {}, [...rows, { type: "user" }, { type: "assistant" }])
    expect(stop?._tag === "Stop" && stop.findParent?.()).toBe(parentId)
  })
})

describe("Codex", () => {
  const read = reader("codex")

  it("counts each file of a patch", () => {
    const command = [
      ...["*** Begin Patch", "*** Add File: new one.md", "+a", "+*** Delete File: quoted"],
      ...[
        "*** Update File: /work/old.ts",
        "*** Move to: moved.ts\r",
        "@@",
        " *** Add File: context",
        "-a",
        "--b",
        "+c",
      ],
      ...["*** Delete File: gone.ts", "*** End Patch"],
    ].join("\n")
    expect(read("PostToolUse", { agent_id: "a1", tool_name: "apply_patch", tool_input: { command } })).toEqual(
      edit(["new one.md", 2], ["/work/old.ts", 0], ["moved.ts", 3], ["gone.ts", 0]),
    )
    expect(read("PostToolUse", { tool_name: "Bash", tool_input: { command } })).toBeUndefined()
  })

  it("finds a fork's parent in its own heading", () => {
    const heading = (id: string, forked_from_id: string) => ({ type: "session_meta", payload: { id, forked_from_id } })
    const rows = [heading("s1", "parent"), heading("parent", "older")]
    expect(read("SessionStart", { source: "fork" }, rows)).toMatchObject({ parentId: "parent" })
  })
})

describe("Gemini CLI", () => {
  const read = reader("gemini")
  const replace = { tool_name: "replace", tool_input: { file_path: "a" } }
  const returnDisplay = { filePath: "/work/a", diffStat: { model_added_lines: 2, model_removed_lines: 5 } }

  it("counts an edit unless it failed", () => {
    expect(read("AfterTool", { ...replace, tool_response: { returnDisplay } })).toEqual(edit(["/work/a", 7]))
    expect(read("AfterTool", { ...replace, tool_response: { error: { message: "0 found" } } })).toBeUndefined()
  })

  it("gives a subagent's result", () => {
    const call = { tool_name: "invoke_agent", tool_input: { agent_name: "turnout-tester" } }
    expect(read("AfterTool", { ...call, tool_response: { returnDisplay: { result: "red" } } })).toMatchObject({
      _tag: "Subagent",
      agent: "turnout-tester",
      reply: "red",
    })
  })
})

it.each([
  ["claude", "clear", "cleared"],
  ["claude", "resume", "closed"],
  ["codex", "other", "closed"],
  ["gemini", "clear", "cleared"],
  ["gemini", "exit", "closed"],
] as const)("a session of %s that ends by %s is %s", (host, given, reason) => {
  expect(reader(host)("SessionEnd", { reason: given })).toMatchObject({ _tag: "End", sessionId: "s1", reason })
})

const patch = "*** Begin Patch\n*** Update File: a.ts\n@@\n-a\n+b\n*** End Patch\n"

describe("Copilot CLI", () => {
  const read = reader("copilot")
  const stop = (...rows: Array<object>) => read("Stop", copilotSamples.stop("").event, rows)
  const prompt = { type: "user.message", data: {} }
  const reply = (content: string) => ({ type: "assistant.message", data: { content } })

  it("waits for the stop's own row, and takes no reply from an earlier turn or a subagent", () => {
    const earlierStop = { type: "hook.start", data: { hookType: "agentStop", input: { timestamp: 1 } } }
    expect(stop(prompt, reply("old"), earlierStop)).toMatchObject({ isEarly: true })
    expect(stop(prompt, reply("old"), earlierStop, prompt)).toMatchObject({ isEarly: true, reply: "" })
    expect(stop(prompt, reply("new"), { ...reply("a subagent's"), agentId: "a" }, stopRow)).toMatchObject({
      isEarly: false,
      reply: "new",
    })
  })

  it("takes an autopilot's summary as the reply", () => {
    const done = { type: "session.task_complete", data: { summary: "Done." } }
    expect(stop(prompt, reply(""), done, stopRow)).toMatchObject({ reply: "Done." })
  })

  it("holds a handover only while a subagent runs", () => {
    const [started, completed] = ["started", "completed"].map((it) => ({ type: `subagent.${it}`, agentId: "a" }))
    expect(stop(prompt, started ?? {}, stopRow)).toMatchObject({ pending: "subagent" })
    expect(stop(prompt, started ?? {}, completed ?? {}, stopRow)).toMatchObject({ pending: undefined })
  })

  it("knows plan mode, until the plan is approved", () => {
    const opening = "[[PLAN]] I want to create an implementation plan. Please:\n1. Analyze\n\nMy request: "
    for (const prompt of [`${opening}add it`, "[[PLAN]] add it"])
      expect(read("UserPromptSubmit", { prompt })).toMatchObject({ prompt: "add it", planMode: true })
    const planning = { type: "user.message", data: { agentMode: "plan" } }
    const approved = { type: "session.mode_changed", data: { newMode: "interactive" } }
    expect([stop(planning, stopRow), stop(planning, approved, stopRow)]).toMatchObject([
      { planMode: true },
      { planMode: false },
    ])
  })

  it("counts a patch, and a subagent's edit for its parent", () => {
    expect(read("PostToolUse", { tool_name: "Edit", tool_input: patch })).toEqual(edit(["a.ts", 2]))
    const subagent = { session_id: "a", agent_id: "a", parent_agent_id: "s1" }
    const tool_input = { path: "a.ts", old_str: "a\nb", new_str: "a\nc" }
    expect(read("PostToolUse", { ...subagent, tool_name: "Edit", tool_input })).toEqual(edit(["a.ts", 2]))
  })

  it("silences another host's hook that it runs, but not that host started from its shell", () => {
    const { event } = copilotSamples.prompt("go")
    expect(isFromAnotherHost("claude", event, { COPILOT_CLI: "1", COPILOT_PROJECT_DIR: "/work" })).toBe(true)
    expect(isFromAnotherHost("gemini", event, { COPILOT_CLI: "1" })).toBe(false)
  })
})

describe("OpenCode", () => {
  const read = reader("opencode")

  it.each([
    ['"say \\"hi\\" to me"', 'say "hi" to me'],
    ['"this" and "that"', '"this" and "that"'],
    ['"', '"'],
  ])("takes the prompt %s as %s", (prompt, typed) => {
    expect(read("Prompt", { prompt })).toMatchObject({ prompt: typed })
  })

  it("counts an edit, a file that is written anew and a patch", () => {
    const rewritten = { tool_input: { filePath: "a.ts", content: "a\nb\nc\n" }, old_content: "a\nb\n" }
    expect(read("Edit", rewritten)).toEqual(edit(["a.ts", 1]))
    expect(read("Edit", { tool_input: { filePath: "a.ts" }, changed_lines: 4 })).toEqual(edit(["a.ts", 4]))
    expect(read("Edit", { tool_input: { patchText: patch } })).toEqual(edit(["a.ts", 2]))
  })
})

describe("Qwen Code", () => {
  const read = reader("qwen")

  it("passes over the empty prompt after a tool, and takes a slash command as typed", () => {
    expect(read("UserPromptSubmit", { prompt: "" })).toBeUndefined()
    expect(read("UserPromptSubmit", { prompt: "Write a QWEN.md", submitted_prompt: "/init" })).toMatchObject({
      prompt: "/init",
    })
  })

  it.each([
    [{ background_tasks: [{ status: "running" }] }, "subagent"],
    [{ background_tasks: [{ status: "completed" }], crons: [{ enabled: true }] }, "wake-up"],
    [{ crons: [{ enabled: false }] }, undefined],
  ])("with %j has pending: %s", (fields, pending) => {
    expect(read("Stop", fields)).toMatchObject({ pending })
  })
})

it("a fork of Copilot CLI whose note is written late finds its parent at the first stop", () => {
  const read = reader("copilot")
  const [parent, session_id] = ["a", "b"].map((digit) => digit.repeat(36))
  const message = `Forked from "go" (${parent}) as "go (fork)" (${session_id}).`
  const rows = [{ type: "session.info", data: { infoType: "fork", message } }]
  const start = { session_id, source: "resume" }
  expect(read("SessionStart", start, rows)).toMatchObject({ isFork: true, parentId: parent })
  expect(read("SessionStart", start)).toMatchObject({ isFork: true, parentId: undefined })
  expect(read("Stop", { session_id }, rows).findParent()).toBe(parent)
  expect(read("Stop", { session_id: parent }, rows).findParent()).toBeUndefined()
})
