/** Installs that are old, broken, or meant for another host. */
import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, inject, it } from "vitest"
import { projectRoot } from "../../support/sandbox.js"
import { obedient, playing, stagesAsked } from "./agent.js"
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
