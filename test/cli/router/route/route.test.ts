import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { beforeAll, describe, expect, it } from "vitest"
import { jsonLines, projectRoot, sandbox } from "../../../support/sandbox.js"

const rowsOf = (text: string) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line))

it("shows the decision, why, the runners-up and the words that weighed most, and stores nothing", async () => {
  const box = sandbox()
  const { stdout } = await box.turnout(["route", "update the README with the install steps"])
  expect(stdout).toMatch(/^docs-only {2}DOCS\n {2}why +the embedded model reached.*runners-up .*words .*readme/is)
  expect(readdirSync(box.home)).toEqual([])
})

it("gives a go-ahead the route of the work on offer", async () => {
  const box = sandbox()
  const after = async (reply: string) =>
    JSON.parse((await box.turnout(["route", "yes, do it", "--after", reply, "--json"])).stdout).pipeline
  expect(await after("The README still describes the old flags. Want me to update it?")).toBe("docs-only")
  expect(await after("All tests pass. Want me to commit and push?")).toBe("chat")
})

it.each(["yes", "no", "1"])("takes %j after --json for the prompt", async (prompt) => {
  const box = sandbox()
  const { stdout } = await box.turnout(["route", "--json", prompt])
  expect(JSON.parse(stdout)).toEqual(JSON.parse((await box.turnout(["route", prompt, "--json"])).stdout))
})

it.each([
  [["route"], "give either a prompt or a file"],
  [["route", "hi", "--batch", "a.jsonl"], "give either a prompt or a file"],
  [["route", "hi", "--jsno"], 'unknown option --jsno (did you mean "--json"?)'],
  [["route", "--batch", "missing.jsonl"], "can't read missing.jsonl: no such file"],
])("%j gets one clear message", async (args, message) => {
  const { code, stderr } = await sandbox().turnout(args)
  expect([code, stderr.trimEnd().split("\n")]).toEqual([1, [expect.stringContaining(message)]])
})

describe("--batch", () => {
  it("prints one decision a line, in order, with the ids", async () => {
    const box = sandbox()
    const rows = Array.from({ length: 3000 }, (_, id) => ({ id, prompt: id % 2 ? "重構它" : "", previous_turn: null }))
    const { stdout } = await box.turnout(["route", "--batch", "-", "--strategy", "rules"], { input: jsonLines(rows) })
    expect(rowsOf(stdout)).toEqual(
      rows.map(({ id }) =>
        id % 2
          ? { id, pipeline: "standard", confidence: 0.8, source: "regex", matchedRule: "action:refactor" }
          : { id, pipeline: "fix", confidence: 0.7, source: "regex", matchedRule: "default" },
      ),
    )
    expect(readdirSync(box.home)).toEqual([])
  })

  it("reads the previous turn from one object or two columns, and an empty one as none", async () => {
    const offer = "The README still describes the old flags. Want me to update it?"
    const input = jsonLines(
      [
        { previous_turn: { assistant_message: offer } },
        { previous_assistant_message: offer },
        { previous_turn: {} },
        {},
      ].map((cells) => ({ prompt: "yes, do it", ...cells })),
    )
    const [nested, flat, empty, none] = rowsOf((await sandbox().turnout(["route", "--batch", "-"], { input })).stdout)
    expect([flat, empty]).toEqual([nested, none])
    expect(nested).not.toEqual(none)
  })

  it.each([
    ['{"text":"x"}', "a.jsonl:2: prompt: is missing"],
    ['{"prompt":7}', "a.jsonl:2: prompt: expected text"],
    ['{"prompt":"x","previous_turn":"y"}', "a.jsonl:2: previous_turn: expected"],
    ['{"prompt":"x","previous_turn":{"reply":"y"}}', "a.jsonl:2: previous_turn: expected"],
    ['{"prompt":', "a.jsonl:2:"],
  ])("names the line of %s, after the rows before it", async (line, message) => {
    const box = sandbox()
    box.write("a.jsonl", `{"prompt":"hi"}\n${line}\n{"prompt":"bye"}\n`)
    const { code, stdout, stderr } = await box.turnout(["route", "--batch", "a.jsonl"])
    expect([code, rowsOf(stdout).length, stderr]).toEqual([1, 1, expect.stringContaining(message)])
  })
})

describe("faults that users of other routers reported", () => {
  const file = join(projectRoot, "test/fixtures/traps.jsonl")
  const traps = rowsOf(readFileSync(file, "utf8")).map((trap, index) => ({ ...trap, index }))
  const decisions: Record<string, Array<{ source: string; pipeline: string }>> = {}
  beforeAll(async () => {
    for (const strategy of ["cascade", "rules", "main-agent"]) {
      decisions[strategy] = rowsOf((await sandbox().turnout(["route", "--batch", file, "--strategy", strategy])).stdout)
    }
  })

  it.each(traps)("$kind", ({ index, source, acceptable }) => {
    for (const [strategy, all] of Object.entries(decisions)) {
      const decision = all[index]
      if (source) expect(decision?.source).toBe(source)
      else expect(["explicit", "system"]).not.toContain(decision?.source)
      // The keyword rules fall for keywords, as specified.
      const isJudged = decision?.source === "explicit" || (strategy === "cascade" && decision?.source === "model")
      if (isJudged) expect(acceptable).toContain(decision?.pipeline)
    }
  })
})
