import { describe, expect, it } from "@effect/vitest"
import * as FastCheck from "effect/FastCheck"
import { endsWithQuestion, reportsIn } from "../../../../src/domain/router/pipeline/ReportLine.js"

const pass = { _tag: "Pass", stage: "DEV" }

describe("a pass", () => {
  it.each([
    "[turnout: DEV pass]",
    "Done.\r\n\r\n[turnout: DEV pass]\r\n\r\n",
    "[ Turnout :  dev   PASS ]",
    "**[turnout: DEV pass]**",
    "`[turnout: DEV pass]`",
    "[turnout: **DEV** pass]",
    "\\[turnout: DEV pass\\]",
    "- [turnout: DEV pass]",
    "1. _[turnout: DEV pass]_.",
    "Done.\n> [turnout: DEV pass]",
    "Done.\n```text\n[turnout: DEV pass]\n```",
    "```js\ncode\n```\n[turnout: DEV pass]",
    "All done. [turnout: DEV pass]",
    "完成了。【turnout：DEV pass】",
    "Result:\n[turnout: DEV pass]",
    "**Report:** [turnout: DEV pass]",
    "It did not build at first. Report:\n```\n[turnout: DEV pass]\n```",
    "The API will not change.\n[turnout: DEV pass]",
    "[turnout: DEV pass]\n\n---",
    "[**turnout**: _DEV_ __pass__]",
    "[\u00a0turnout      : DEV — pass.]",
    "➡️ [turnout: DEV pass] 🎉",
    "The docs say:\n> ```\n> npm test\n> ```\nSo I ran it.\n[turnout: DEV pass]",
  ])("counts in %j", (reply) => {
    expect(reportsIn(reply)).toEqual([pass])
  })

  it.each([
    "",
    "[turnout: DEV pass]\nBut two tests still fail.",
    "When it works I will write [turnout: DEV pass]",
    "I can't say `[turnout: DEV pass]`.",
    "[turnout: DEV pass] is what I would write",
    "The brief says:\n> [turnout: DEV pass]",
    "The format is:\n```\n[turnout: DEV pass]\n```",
    "```\n$ cat log\n[turnout: DEV pass]\n```",
    "```\n[turnout: DEV pass]",
    "The build still fails, so I cannot write this yet:\n[turnout: DEV pass]",
    "I will end with a report, e.g. [turnout: DEV pass]",
    "You wrote\n> [turnout: DEV pass]",
    "The log ends with:\n\n    [turnout: DEV pass]",
    "@@ -1 +1 @@\n+[turnout: DEV pass]",
    "[turnout: route fix]\nI have not started.",
    "[turnout: DEV passed]",
    "[turnout: DEV pass or fail]",
    "[turnout: DEV pass|fail]",
    "[turnout: DEV not pass]",
    "[turnout: check pass 7f3a9c12]",
    "[turnout: check fail 7f3a9c12]",
    "~~[turnout: DEV pass]~~",
    "[turnout: DEV pass] or [turnout: DEV fail]",
    "[turnout: DEV pass]\n[turnout: DEV fail]\n[turnout: wait]",
    "[turnout: DEV pass]\n".repeat(50_000),
  ])("is not read into reply %#", (reply) => {
    expect(reportsIn(reply)).toEqual([])
  })

  it("that is quoted above the real report is left out", () => {
    expect(reportsIn("> [turnout: DEV pass]\n[turnout: wait]")).toEqual([{ _tag: "Wait" }])
  })
})

it("reads several reports in order", () => {
  expect(
    reportsIn(
      "ok\n[turnout: route Quick-Dev] [turnout: DEV pass]\n\n[turnout: REVIEW skip: 沒有變更]\n[turnout: e2e fail 2 cases]",
    ),
  ).toEqual([
    { _tag: "Route", pipeline: "quick-dev" },
    pass,
    { _tag: "Skip", stage: "REVIEW", reason: "沒有變更" },
    { _tag: "Fail", stage: "E2E" },
  ])
})

it.each([
  "[turnout: route fix]\nDone. [turnout: DEV pass]",
  "**Route:** [turnout: route fix]\n**Report:** [turnout: DEV pass]",
  "[turnout: route fix]\n\nI changed the port.\n\n[turnout: DEV pass]",
])("keeps the route of %j", (reply) => {
  expect(reportsIn(reply)).toEqual([{ _tag: "Route", pipeline: "fix" }, pass])
})

it.each([
  ["❌ [turnout: REVIEW fail]", { _tag: "Fail", stage: "REVIEW" }],
  ["[turnout: route quick\u2011dev]", { _tag: "Route", pipeline: "quick-dev" }],
  ["I cannot go on until you choose:\n[turnout: wait]", { _tag: "Wait" }],
  ["[turnout: QA skip only max_size changed]", { _tag: "Skip", stage: "QA", reason: "only max_size changed" }],
])("reads %j", (reply, report) => {
  expect(reportsIn(reply)).toEqual([report])
})

it("reads a reason with brackets in it", () => {
  expect(reportsIn("[turnout: QA skip only args[0] changed]")).toMatchObject([{ reason: "only args[0] changed" }])
})

const pieces = [
  "[turnout: DEV pass]",
  "[turnout:",
  "]",
  "```",
  "\n",
  "\r\n",
  "> ",
  "*",
  "`",
  " ",
  ".",
  ":",
  "word",
  "\ud83d",
]
const debris = FastCheck.array(FastCheck.constantFrom(...pieces), { maxLength: 25 }).map((parts) => parts.join(""))

it.prop(
  "no reply that ends in words holds a report",
  [debris],
  ([reply]) => {
    expect(reportsIn(`${reply} and so on`)).toEqual([])
  },
  { fastCheck: { numRuns: 2000 } },
)

it.each([
  ["Which database should I use?", true],
  ["**要用哪一個？**", true],
  ["Which one?\n\n1. Postgres\n2. SQLite", true],
  ["Which one?\n[turnout: route standard]", true],
  ["Which DB do you want? Let me know and I will continue.", true],
  ["Which DB should I use? (Postgres or SQLite)", true],
  ["Which?\n1. Redis\n   needs a server\n2. Memory\n   lost on restart", true],
  ["It calls /users?id=1 with a?.b and x ? y : z.", false],
  ["Why?\nThe cache was stale.\n- cleared it", false],
  ["```sql\nselect * from t where id = ?\n```", false],
])("%j ends with a question: %s", (reply, expected) => {
  expect(endsWithQuestion(reply)).toBe(expected)
})
