/** The rules in the manual let the agent run `turnout check`, and as little else as the host allows. */
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { expect, inject, it } from "vitest"
import { projectRoot } from "../../support/sandbox.js"
import { briefsIn, checkCommandIn, playing, receiptIn } from "./agent.js"
import type { HostId } from "./drivers.js"
import { projectFor } from "./project.js"
import { runTurn } from "./realHost.js"

/** A host's row in the manual's table: where its rule goes, and the rule. */
const ruleOf = (name: string) => {
  const [, section = ""] = readFileSync(join(projectRoot, "docs/hosts.md"), "utf8").split("## Approving")
  const row = section.split("\n").find((line) => line.startsWith(`| ${name} |`)) ?? ""
  const [, , where = "", rule = ""] = row.split("|").map((cell) => /`(.*?)`/.exec(cell)?.[1])
  return { where, rule }
}

const merged = (settings: object, added: object): object => ({
  ...settings,
  ...Object.fromEntries(
    Object.entries(added).map(([key, value]) => [key, key in settings ? merged(Object(settings)[key], value) : value]),
  ),
})

/** A command that must have no effect. Codex's sandbox stops it, and Copilot CLI's rule covers all of turnout. */
const unapproved: Partial<Record<HostId, string>> = {
  codex: "touch ~/.turnout/written",
  copilot: "touch ~/.turnout/written",
}

it.each<[HostId, string]>([
  ["claude", "Claude Code"],
  ["codex", "Codex"],
  ["gemini", "Gemini CLI"],
  ["copilot", "Copilot CLI"],
  ["opencode", "OpenCode"],
  ["qwen", "Qwen Code"],
])("%s passes a tagged quick-dev under the manual's rule, on at most 2,000 characters of ours", async (host, name) => {
  const { box, turnout } = projectFor(host)
  mkdirSync(box.path("~/bin"))
  symlinkSync(inject("packed").bin, box.path("~/bin/turnout"))
  box.env.PATH = `${box.path("~/bin")}:${box.env.PATH}`
  await turnout("install", host)

  const { where, rule } = ruleOf(name)
  // OpenCode runs any command unless it is told not to.
  if (host === "opencode") box.write(where, '{ "permission": { "bash": { "*": "deny" } } }')
  if (where.endsWith(".json")) {
    const settings = existsSync(box.path(where)) ? JSON.parse(box.read(where)) : {}
    box.write(where, JSON.stringify(merged(settings, JSON.parse(rule))))
  }
  const flags: Partial<Record<HostId, Array<string>>> = {
    copilot: [rule.replaceAll("'", "")],
    qwen: ["--approval-mode", "default"],
  }

  const model = playing(function* (_, tools) {
    yield tools.shell(unapproved[host] ?? "turnout uninstall")
    yield "[turnout: DEV pass]"
    const command = checkCommandIn(yield "[turnout: REVIEW pass]") ?? ""
    yield `The upload works.\n${receiptIn(yield tools.shell(command))}\n[turnout: TEST pass]`
  })
  const { calls } = await runTurn(box, host, "[pipeline:quick-dev] the upload hangs", model, {
    args: flags[host] ?? [],
  })

  expect(await turnout("status")).toContain("npm test passed")
  expect(existsSync(box.path("~/.turnout/written"))).toBe(false)
  expect(existsSync(box.path("~/.turnout/bin/turnout-hook.sh"))).toBe(true)
  expect(calls.flatMap(briefsIn).join("").length).toBeLessThanOrEqual(2000)
})
