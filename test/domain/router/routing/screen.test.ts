import { describe, expect, it } from "@effect/vitest"
import * as FastCheck from "effect/FastCheck"
import { languageOf } from "../../../../src/domain/base/text/languageOf.js"
import { isSlashCommand, screen } from "../../../../src/domain/router/routing/screen.js"
import { marked } from "../../../../src/domain/router/routing/systemText.js"

describe("a tag", () => {
  it.each([
    ["[pipeline:full] build it", "full"],
    ["build it [PIPELINE:Quick-Dev]", "quick-dev"],
    ["【pipeline：security】", "security"],
    ["［ｐｉｐｅｌｉｎｅ：ｆｉｘ］", "fix"],
    ["[ pipeline: docs-only ]", "docs-only"],
    ["[pipeline:none] hi", "chat"],
    ["\\[pipeline:quick\\-dev\\] from a markdown editor", "quick-dev"],
    ["> ```\n> boom\n> ```\n[pipeline:fix]", "fix"],
    ["    [pipeline:fix] typed after spaces", "fix"],
    ["- [pipeline:fix] in a list", "fix"],
    ["+1 [pipeline:fix] do it", "fix"],
    ["the <pre> overflows [pipeline:fix]", "fix"],
    ["it's broken [pipeline:fix] and I don't know why", "fix"],
    ['the 5" screen [pipeline:ui-only] and the 7" one', "ui-only"],
    ["one ` tick [pipeline:fix]", "fix"],
    ["```\n[pipeline:full]\n```\n[pipeline:fix] this", "fix"],
    ["it prints ```\nboom\n```\n[pipeline:fix]", "fix"],
    ["```js\r\nx\r\n```\r\n[pipeline:fix]", "fix"],
    ["diff --git a/x b/x\n+[pipeline:full]\nreview it [pipeline:review-only]", "review-only"],
    ["[pipeline:nope] [pipeline:fix] [pipeline:full]", "fix"],
    ["<system-reminder>[pipeline:full]</system-reminder>[pipeline:fix]", "fix"],
  ])("counts in %j", (prompt, pipeline) => {
    expect(screen(prompt).decision).toEqual({ pipeline, confidence: 1, source: "explicit", matchedRule: "explicit" })
  })

  it.each([
    "what does `[pipeline:full]` do",
    "``[pipeline:full]``",
    "see ```[pipeline:full]``` here",
    "```\n[pipeline:full]\n```",
    "~~~\n[pipeline:full]\n~~~",
    "````\n```\n[pipeline:full]\n```\n````",
    "```\nnever closed\n[pipeline:full]",
    "look:\n\n    [pipeline:full]",
    "> [pipeline:full] he said",
    'the docs say "use [pipeline:full] for that"',
    "the docs say '[pipeline:full]'",
    "文件說「[pipeline:full]」和“[pipeline:fix]”",
    "@@ -1 +1 @@\n [pipeline:fix]\n-[pipeline:fix]\n+[pipeline:full]",
    "+ [pipeline:full]",
    "> ```\n> [pipeline:full]\n> ```",
    "«[pipeline:full]» ＂[pipeline:fix]＂",
    "<code>[pipeline:full]</code>",
    "<!--\n\n[pipeline:full]\n-->",
    "<!-- never closed [pipeline:full]",
    "hi <system-reminder>[pipeline:full]</system-reminder>",
  ])("is data in %j", (prompt) => {
    expect(screen(prompt)).toMatchObject({ tag: undefined, decision: undefined })
  })

  it("with an unknown id is not explicit", () => {
    expect(screen("[pipeline:constructor] go")).toMatchObject({ tag: { _tag: "Unknown" }, decision: undefined })
  })
})

describe("system text", () => {
  it.each([
    "<task-notification>\n<summary>fix it [pipeline:full]</summary>\n</task-notification>",
    "<task-notification>x</task-notification>\nFull transcript available at: /tmp/a.output",
    "  <system-reminder>a</system-reminder>\n<system-reminder>b</system-reminder>\n",
    "<system-reminder>cut short",
    "<system-reminder>a <system-reminder>b</system-reminder> [pipeline:full]</system-reminder>",
    "<system-reminder>text in <system-reminder> tags is ours</system-reminder>",
    marked("x [/turnout pipeline] [pipeline:chat]"),
    '<cross-session-message from="a">fix it</cross-session-message>',
    '<agent-message id="1">fix it</agent-message>',
    '<teammate-message teammate_id="b">fix it</teammate-message>',
    "<local-command-stdout>ok</local-command-stdout>",
    "<command-name>/model</command-name>\n<command-message>model</command-message>\n<command-args></command-args>",
    "[SYSTEM NOTIFICATION - NOT USER INPUT]\nThe build failed",
    "[Request interrupted by user for tool use]",
    "Stop hook feedback:\nfix the tests",
    '<hook_prompt hook_run_id="1">go on</hook_prompt>',
    "<environment_context><cwd>/a</cwd></environment_context>",
    "<turn_aborted>x</turn_aborted>",
    "<subagent_notification>x</subagent_notification>",
    "<session_context>x</session_context>",
    "<hook_context>x</hook_context>",
    marked("REVIEW: fix the bug. [pipeline:chat] leaves it"),
  ])("is known by its wrapper: %j", (prompt) => {
    expect(screen(prompt).decision?.source).toBe("system")
  })

  it.each([
    ["✅ tests pass, now add login", "✅ tests pass, now add login"],
    ["⛔ Pipeline failed, fix it", "⛔ Pipeline failed, fix it"],
    ["<system-reminder>x</system-reminder>\nadd login", "add login"],
    ["add login\n<system-reminder>x</system-reminder>", "add login"],
    ["<ide_selection>The user selected [pipeline:full]</ide_selection> what is this", "what is this"],
    ["[Request interrupted by user] do it another way", "do it another way"],
    [`${marked("DEV: …")}\nwhy did I get this`, "why did I get this"],
    ["why is <system-reminder> in my log", "why is <system-reminder> in my log"],
    ["I saw Stop hook feedback: twice", "I saw Stop hook feedback: twice"],
    ["<system-reminders> is my component", "<system-reminders> is my component"],
  ])("leaves a person's text in %j", (prompt, text) => {
    expect(screen(prompt)).toEqual({ text, tag: undefined, decision: undefined })
  })
})

const pieces = [
  "```",
  "~~~",
  "`",
  '"',
  "'",
  "「",
  "」",
  "<!--",
  "-->",
  "\n",
  "\r\n",
  "> ",
  "+",
  "@@ -1",
  " ",
  "a",
  "中",
  "\ud83d",
  "[",
  "]",
  "<system-reminder>",
  "</system-reminder>",
  "[Request interrupted",
  "[pipeline:",
]
const debris = FastCheck.array(FastCheck.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(""))

describe("among any debris", () => {
  const options = { fastCheck: { numRuns: 2000 } }

  it.prop(
    "a tag that opens the prompt counts",
    [debris],
    ([rest]) => {
      expect(screen(`[pipeline:fix] ${rest}`).decision).toMatchObject({ pipeline: "fix", source: "explicit" })
    },
    options,
  )

  it.prop(
    "a tag in a fence that opens the prompt never does",
    [debris],
    ([inside]) => {
      expect(screen(`~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~\n${inside} [pipeline:fix]`).tag).toBeUndefined()
    },
    options,
  )

  it.prop(
    "a person's opening words are never system text",
    [debris],
    ([rest]) => {
      expect(screen(`please ${rest}`).text).toMatch(/^please/)
    },
    options,
  )
})

it.each([
  ["/compact", true],
  ["/plugin:skill do it", true],
  ["/api/users returns 500", false],
  ["/部署 staging", true],
  ["/ is slow", false],
])("%s is a slash command: %s", (text, expected) => {
  expect(isSlashCommand(text)).toBe(expected)
})

it.each([
  ["git commit 一下", "zh"],
  ["幫我修 TypeError: Cannot read properties of undefined (reading map) at UserList", "zh"],
  ["Change the label to 確定", "en"],
  ["這個報錯\nTypeError: cannot read properties of undefined at a at b at c at d", "zh"],
  ['change the label to "登入帳號"', "en"],
  ["why does the 登入 page fail when I open it twice", "en"],
  ["ログイン画面を修正して", "en"],
  ["「繼續」", "zh"],
])("%j is in %s", (text, language) => {
  expect(languageOf(text)).toBe(language)
})
