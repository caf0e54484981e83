import { describe, expect, it } from "@effect/vitest"
import * as Either from "effect/Either"
import * as FastCheck from "effect/FastCheck"
import { parse } from "jsonc-parser"
import { setup } from "../../../../src/domain/router/hosts/claude/setup.js"
import { hosts } from "../../../../src/domain/router/hosts/Host.js"
import { setup as opencode } from "../../../../src/domain/router/hosts/opencode/setup.js"
import { hookCommand, isOurCommand } from "../../../../src/domain/router/install/hookCommand.js"
import { hookScript } from "../../../../src/domain/router/install/launchScripts.js"

const command = "turnout-hook claude"
const { format } = setup
const events = ["UserPromptSubmit", "Stop", "SessionStart"].map((event) => ({ event, matcher: undefined }))
const wiring = { file: "f", command, events }
const { array, constantFrom, dictionary, jsonValue, record } = FastCheck

const entry = record({
  hooks: array(
    record({
      command: constantFrom(
        "lint",
        "my-turnout-hook claude",
        "./audit.sh && npx turnout-hook claude",
        "echo turnout-hook claude ran >> log",
        "echo turnout-hook claude",
        "say done",
      ),
    }),
    {
      minLength: 1,
      maxLength: 2,
    },
  ),
})
const settings = record(
  {
    env: jsonValue({ maxDepth: 1 }),
    hooks: dictionary(
      constantFrom("Stop", "PreToolUse", "SessionStart"),
      array(entry, { minLength: 1, maxLength: 2 }),
      { minKeys: 1 },
    ),
  },
  { requiredKeys: [] },
)

it.prop(
  "adding and removing our hooks keeps every other value and comment, in any layout",
  [settings, constantFrom(0, 2, "\t"), constantFrom("", " // note", " /* note */")],
  ([value, indent, comment]) => {
    const text = JSON.stringify(value, null, indent).replaceAll("\n", `${comment}\n`)
    const installed = Either.getOrThrow(format.add(text, wiring))
    expect(
      Either.getOrThrow(format.inspect(installed, wiring))
        .hooks.map(({ event }) => event)
        .sort(),
    ).toEqual(["SessionStart", "Stop", "UserPromptSubmit"])
    const removed = Either.getOrThrow(format.remove(installed, wiring))
    expect(parse(removed)).toEqual(parse(text))
    expect(removed.split("note").length).toBe(text.split("note").length)
  },
  { fastCheck: { numRuns: 300 } },
)

it("replaces a hand-written hook of ours, and leaves its neighbour in the same entry", () => {
  const text = JSON.stringify({
    hooks: { Stop: [{ hooks: [{ command: "npx turnout-hook claude" }, { command: "lint" }] }] },
  })
  expect(parse(Either.getOrThrow(format.add(text, wiring))).hooks.Stop).toMatchObject([
    { hooks: [{ command: "lint" }] },
    { hooks: [{ command }] },
  ])
})

it.each(["/home/a b/it's/bin/turnout-hook.sh", "/plain/turnout-hook.sh"])("knows its own command for %s", (path) => {
  expect(isOurCommand(hookCommand("codex", { shell: "sh", path, isInDefaultHome: false }, true))).toBe(true)
})

it.each([
  ["claude", '\ufeff{ "url": "https://a/*,]" }', undefined],
  ["claude", "{\n// mine\n}", { extra: "comment", line: 2 }],
  ["codex", "\ufeff{}", { extra: "byte-order mark", line: 1 }],
  ["copilot", "{} /* mine */", { extra: "comment", line: 1 }],
  ["gemini", '{\n// mine\n"a": [1,\n]}', { extra: "trailing comma", line: 3 }],
  ["qwen", '\ufeff// "disableAllHooks": true\n{}', undefined],
  ["qwen", '{"a": 1,\n"b": 2,\n}', { extra: "trailing comma", line: 2 }],
] as const)("knows what keeps %s from parsing %j", async (host, text, found) => {
  const { obstacle } = Either.getOrThrow((await hosts[host].setup()).setup.format.inspect(text, wiring))
  expect(obstacle).toEqual(found && { _tag: "Unparsed", ...found })
})

describe("a plugin", () => {
  const plugin = Either.getOrThrow(opencode.format.add("", wiring))
  const isCurrent = (text: string) => Either.getOrThrow(opencode.format.inspect(text, wiring)).hooks[0]?.isCurrent

  it.each([
    ["Windows line ends", plugin.replaceAll("\n", "\r\n")],
    ["a byte-order mark", `\ufeff${plugin}`],
    ["no last line break", plugin.trimEnd()],
  ])("is still ours with %s", (_, text) => {
    expect([isCurrent(text), Either.getOrThrow(opencode.format.remove(text, wiring))]).toEqual([true, ""])
  })

  it("is not current once it is edited, or where it runs another script", () => {
    const other = Either.getOrThrow(opencode.format.add("", { ...wiring, command: "sh /old/turnout-hook.sh opencode" }))
    expect([`(${plugin}`, other].map(isCurrent)).toEqual([false, false])
  })
})

describe("on Windows", () => {
  const folder = "C:\\Users\\A B\\.turnout\\bin"
  const programs = { node: "C:\\Program Files\\nodejs\\node.exe", main: "C:\\100%\\turnout-hook.cjs" }

  it("Claude Code gets the command and the paths of Git Bash", () => {
    const script = { shell: setup.windowsShell ?? "cmd", path: `${folder}\\turnout-hook.sh`, isInDefaultHome: false }
    expect(hookCommand("claude", script, false)).toBe(
      "sh 'C:/Users/A B/.turnout/bin/turnout-hook.sh' claude 2>/dev/null || true",
    )
    expect(hookScript("sh", programs)).toContain("node='C:/Program Files/nodejs/node.exe'")
  })

  it("the other hosts get one that cmd and PowerShell both take", () => {
    const path = `${folder}\\turnout-hook.cmd`
    const text = hookCommand("codex", { shell: "cmd", path, isInDefaultHome: true }, false)
    expect(text).toBe(`cmd /d /c if exist "${path}" call "${path}" codex`)
    expect(isOurCommand(text)).toBe(true)
    expect(hookScript("cmd", programs)).toContain('"main=C:\\100%%\\turnout-hook.cjs"')
  })
})
