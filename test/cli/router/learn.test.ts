import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { killAtEveryWrite } from "../../support/kills.js"
import { jsonLines, type Sandbox, sandbox } from "../../support/sandbox.js"
import { claude, codex, copilot, gemini, opencode, qwen, table } from "../../support/transcripts.js"

const personalModel = "~/.turnout/personal-model.bin"
const parts = "billing login search export upload profile checkout inbox reports sync alerts admin".split(" ")

/** A team with words of its own, which the shipped model can't know. */
const jargon = parts.flatMap((part) => [
  { prompt: `give ${part} the sniff`, route: "review-only" },
  { prompt: `scribe ${part}`, route: "docs-only" },
  { prompt: `${part} needs lipstick`, route: "ui-only" },
])

const route = async (box: Sandbox, prompt: string) =>
  JSON.parse((await box.turnout(["route", prompt, "--json"])).stdout)

const learn = (box: Sandbox, rows: ReadonlyArray<unknown>) =>
  box.turnout(["learn", box.write("labels.jsonl", jsonLines(rows))])

describe("turnout learn FILE", () => {
  it("keeps a better model, which decides unseen prompts until it is forgotten", async () => {
    const box = sandbox()
    const before = await route(box, "give payroll the sniff")
    expect(before.pipeline).not.toBe("review-only")

    const { code, stdout } = await learn(box, jargon)
    expect(code).toBe(0)
    expect(stdout).toMatch(/before +after\nbest guess right .* \(36\/36\)\n.*Kept/s)
    expect(statSync(box.path(personalModel)).mode & 0o077).toBe(0)
    expect(await route(box, "give payroll the sniff")).toMatchObject({ pipeline: "review-only", source: "model" })
    expect(await route(box, "commit and push")).toMatchObject({ pipeline: "chat", source: "model" })

    box.write(`${personalModel}.123.tmp`, "a draft that a kill left behind")
    expect((await box.turnout(["forget"])).stdout).toContain("Erased")
    expect(readdirSync(box.path("~/.turnout")).filter((name) => name.startsWith("personal"))).toEqual([])
    expect(await route(box, "give payroll the sniff")).toEqual(before)
    expect(await box.turnout(["forget"])).toMatchObject({ code: 0, stdout: "There is no personal model.\n" })
  })

  it("keeps nothing that is right only on the conversations that it saw", async () => {
    const box = sandbox()
    const routes = ["review-only", "docs-only", "ui-only", "security"]
    const rows = parts.flatMap((part, at) =>
      [1, 2, 3].map((turn) => ({
        prompt: `what is ${part} ${turn}?`,
        route: routes[at] ?? "chat",
        conversation: part,
      })),
    )
    const { code, stdout } = await learn(box, rows)
    expect([code, existsSync(box.path(personalModel))]).toEqual([0, false])
    expect(stdout).toMatch(/36 labelled prompts in 12 conversations.*Not kept/s)
  })

  it("reads a spreadsheet, and learns from the words and not from a tag", async () => {
    const box = sandbox()
    const lines = jargon.map(({ prompt, route }) => `[pipeline:${route}] ${prompt};${route.toUpperCase()}`)
    await box.turnout(["learn", box.write("labels.csv", `\ufeffPrompt;Route\r\n${lines.join("\r\n")}`)])
    expect(await route(box, "scribe payroll")).toMatchObject({ pipeline: "docs-only", source: "model" })
  })

  it("killed at any write, leaves the earlier model or the new one whole", async () => {
    const first = sandbox()
    await learn(first, jargon.slice(6))
    const earlier = readFileSync(first.path(personalModel))
    const writes = await killAtEveryWrite({
      prepare: (box) => box.write(personalModel, earlier),
      run: (box, env) => box.turnout(["learn", box.write("labels.jsonl", jsonLines(jargon))], { env }),
      check: async (box) => expect((await route(box, "give payroll the sniff")).pipeline).toBe("review-only"),
    })
    expect(writes).toBeGreaterThan(0)
  })

  it.each([
    ["too few labels", jargon.slice(0, 5), "found 5, expected at least 20"],
    ["one class", jargon.map((row) => ({ ...row, route: "fix" })), "only one class"],
    ["one conversation", jargon.map((row) => ({ ...row, conversation: 1 })), "from one conversation"],
    ["the router's own guesses", jargon.map((row) => ({ ...row, source: "model" })), "found 0"],
    ["the remote layer's answers", jargon.map((row) => ({ ...row, source: "llm" })), "found 0"],
    ["an unknown route", [...jargon, { prompt: "x", route: "quik-dev" }], ':37: route: "quik-dev" is not'],
    ["no prompt", [{ text: "x", route: "fix" }], ":1: prompt: is missing"],
  ])("refuses %s", async (_, rows, problem) => {
    const box = sandbox()
    const { code, stderr } = await learn(box, rows)
    expect([code, existsSync(box.path(personalModel))]).toEqual([1, false])
    expect(stderr).toContain(problem)
  })
})

describe("turnout learn", () => {
  const hosts = [
    { lines: claude, file: "~/.claude/projects/app/NAME.jsonl" },
    { lines: codex, file: "~/.codex/sessions/2026/01/01/rollout-NAME.jsonl" },
    { lines: gemini, file: "~/.gemini/tmp/app/chats/NAME.jsonl" },
    { lines: copilot, file: "~/.copilot/session-state/NAME/events.jsonl" },
    { lines: opencode, file: "~/tables/NAME" },
    { lines: qwen, file: "~/.qwen/projects/app/chats/NAME.jsonl" },
  ]

  /** Prints those tables as `opencode db` does: a heading, then each row after its conversation's name. */
  const opencodeCommand = `#!/bin/sh
echo heading
cd ~/tables && for name in *; do while read -r row; do printf '%s\\t%s\\n' "$name" "$row"; done < "$name"; done
`

  it("learns from the agents' route lines in every host, and counts the lines that it skips", async () => {
    const box = sandbox()
    for (const [at, part] of parts.entries()) {
      const { lines, file } = hosts[at % hosts.length]
      const turns = jargon
        .filter(({ prompt }) => prompt.includes(part))
        .flatMap(({ prompt, route }) => [
          ...lines.prompt(prompt, table),
          lines.reply(`Done.\n[turnout: route ${route}]`),
        ])
      box.write(file.replace("NAME", part), `${jsonLines(turns)}{"cut off\n`)
    }
    box.write("~/.local/share/opencode/opencode.db", "")
    chmodSync(box.write("~/bin/opencode", opencodeCommand), 0o755)
    const { stdout } = await box.turnout(["learn"], { env: { PATH: box.path("~/bin") } })
    expect(stdout).toMatch(/36 with a label. Skipped 12 lines.*in 12 conversations.*Kept/s)
    expect(await route(box, "give payroll the sniff")).toMatchObject({ pipeline: "review-only" })
  })

  it("says where labels come from when there are none", async () => {
    const { code, stderr } = await sandbox().turnout(["learn"])
    expect(code).toBe(1)
    expect(stderr).toMatch(/found 0, expected at least 20.*tag/)
  })
})
