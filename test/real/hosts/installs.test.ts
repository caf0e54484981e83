/** Installs that are old or broken, and the rules that let the agent run `turnout check`. */
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { expect, inject, it } from "vitest"
import { projectRoot } from "../../support/sandbox.js"
import { briefsIn, checkCommandIn, obedient, playing, receiptIn, stagesAsked } from "./agent.js"
import type { HostId } from "./drivers.js"
import { installedIn, projectFor } from "./project.js"
import { runTurn } from "./realHost.js"

const packed = inject("packed")
const script = "~/.turnout/bin/turnout-hook.sh"

it.each([
  ["claude", "~/.claude/settings.json"],
  ["codex", "~/.codex/hooks.json"],
  ["gemini", "~/.gemini/settings.json"],
] as const)("%s runs a whole pipeline with an install of format 1", async (host, file) => {
  const fixture = (name: string) => readFileSync(join(projectRoot, "test/fixtures/format1/install", name), "utf8")
  const { box, turnout } = projectFor(host)
  const settings = existsSync(box.path(file)) ? JSON.parse(box.read(file)) : {}
  box.write(file, JSON.stringify({ ...settings, ...JSON.parse(fixture(`${host}.txt`)) }))
  const hook = join(packed.root, "dist/bin/turnout-hook.cjs")
  box.write(script, fixture("turnout-hook.sh").replace("NODE", process.execPath).replace("HOOK", hook))

  const model = obedient({ route: "quick-dev" })
  const { calls } = await runTurn(box, host, "build a billing system with invoices and an admin dashboard", model)
  expect(stagesAsked(calls)).toEqual(["REVIEW", "TEST"])
  expect(await turnout("status")).toContain("npm test passed")
})

it("Copilot CLI hears nothing from a project's hooks for Claude Code", async () => {
  const { box, turnout, stats } = projectFor("copilot")
  await turnout("install", "claude", "--project")
  box.write(script, box.read(script).replace("\n", "\ntouch ran\n"))
  const { calls } = await runTurn(box, "copilot", "[pipeline:quick-dev] the upload hangs", () => "Done.")
  expect(existsSync(box.path("ran"))).toBe(true)
  expect(calls).toHaveLength(1)
  expect((await stats()).decisions).toBe(0)
})

it.each([
  ["is missing", "exit 127"],
  ["crashes", "kill -9 $$"],
  ["hangs", "sleep 600"],
  ["babbles", "yes"],
])("OpenCode edits and answers as usual when the hook %s", async (_, text) => {
  const { box } = await installedIn("opencode")
  box.write(script, `touch ran\n${text}\n`)
  const model = playing(function* (_, tools) {
    yield tools.create(box.path("new.js"), "1\n")
    yield "Done.\n[turnout: DEV pass]"
  })
  const { calls, stdout } = await runTurn(box, "opencode", "[pipeline:quick-dev] add a file", model)
  expect([box.read("ran"), box.read("new.js"), calls.length]).toEqual(["", "1\n", 2])
  expect(stdout).toContain("Done.")
})

/** The manual's table of rules, by the host's name: where a rule goes, and its text. */
const ruleIn = (name: string) => {
  const [, section = ""] = readFileSync(join(projectRoot, "docs/hosts.md"), "utf8").split("## Approving")
  const row = section.split("\n").find((line) => line.startsWith(`| ${name} |`)) ?? ""
  const [where = "", rule = ""] = row
    .split("|")
    .slice(2, 4)
    .map((cell) => /`(.*?)`/.exec(cell)?.[1])
  return { where, rule }
}

it.each<[HostId, string]>([
  ["claude", "Claude Code"],
  ["gemini", "Gemini CLI"],
  ["copilot", "Copilot CLI"],
  ["opencode", "OpenCode"],
  ["qwen", "Qwen Code"],
])("%s runs turnout check under the manual's rule, and no other command of turnout", async (host, name) => {
  const { box, turnout } = projectFor(host)
  mkdirSync(box.path("~/bin"))
  symlinkSync(packed.bin, box.path("~/bin/turnout"))
  box.env.PATH = `${box.path("~/bin")}:${box.env.PATH}`
  await turnout("install", host)
  const { where, rule } = ruleIn(name)
  const isFlag = where === "copilot"
  // OpenCode runs any command unless it is told not to.
  const before = host === "opencode" ? '{"permission":{"bash":{"*":"deny",' : ""
  if (!isFlag) {
    const settings = existsSync(box.path(where)) ? JSON.parse(box.read(where)) : {}
    const added = JSON.parse(before ? rule.replace(/^.*"bash": ?\{/, before) : rule)
    box.write(
      where,
      JSON.stringify({ ...settings, ...added, ...(added.tools && { tools: { ...settings.tools, ...added.tools } }) }),
    )
  }

  const model = playing(function* (_, tools) {
    yield tools.shell(`turnout uninstall ${host}`)
    yield "[turnout: DEV pass]"
    const command = checkCommandIn(yield "[turnout: REVIEW pass]") ?? ""
    expect(command).toBe("turnout check")
    yield `${receiptIn(yield tools.shell(command))}\n[turnout: TEST pass]`
  })
  const args = isFlag ? [rule.replaceAll("'", "")] : host === "qwen" ? ["--approval-mode", "default"] : []
  const { calls } = await runTurn(box, host, "[pipeline:quick-dev] the upload hangs", model, { args })
  expect(calls.flatMap(briefsIn).join("").length).toBeLessThanOrEqual(2000)
  expect(await turnout("status")).toContain("npm test passed")
  expect(await turnout("uninstall", host, "--dry-run")).toMatch(/would/i)
})
