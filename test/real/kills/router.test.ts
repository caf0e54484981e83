import { readdirSync, utimesSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { promptEvent, sendEvent, stopEvent } from "../../support/hook.js"
import { killAtEveryWrite } from "../../support/kills.js"
import { hookPath, type Sandbox } from "../../support/sandbox.js"

const rules = { TURNOUT_STRATEGY: "rules" }

/** Spares the test the three seconds until a killed process's lock counts as stale. */
const ageLocks = (box: Sandbox) => {
  for (const name of readdirSync(box.home, { recursive: true, encoding: "utf8" })) {
    if (name.endsWith(".lock")) utimesSync(join(box.home, name), 0, 0)
  }
}

it("a hook killed at any write of the state, the turn or the stats loses nothing", async () => {
  const input = JSON.stringify(promptEvent("[pipeline:quick-dev] again"))
  const writes = await killAtEveryWrite({
    prepare: async (box) => {
      await sendEvent(box, promptEvent("fix the crash"), { env: rules })
      await sendEvent(box, stopEvent("[turnout: DEV pass]"))
    },
    run: (box, env) => box.exec(process.execPath, [hookPath, "claude"], { input, env: { ...rules, ...env } }),
    check: async (box) => {
      ageLocks(box)
      expect((await sendEvent(box, input, { env: rules })).context).toContain("DEV ✓  REVIEW ●")
      expect(JSON.parse(box.read("~/.claude/classifier-stats.json")).recentWindow[0]).toMatchObject({
        matchedRule: "action:bugfix",
      })
      expect(JSON.parse(box.read("~/.turnout/stats.json")).decisions.regex).toBe(1)
      expect(readdirSync(box.path("~/.turnout"))).not.toContain("faults.jsonl")
    },
  })
  expect(writes).toBeGreaterThanOrEqual(8)
})

it("install killed at any write leaves the user's settings whole, and can be run again and undone", async () => {
  const [file, theirs] = ["~/.claude/settings.json", '{ "model": "mine" }']
  const writes = await killAtEveryWrite({
    prepare: (box) => box.write(file, theirs),
    run: (box, env) => box.turnout(["install", "claude"], { env }),
    check: async (box) => {
      expect(JSON.parse(box.read(file)).model).toBe("mine")
      expect((await box.turnout(["install", "claude"])).code).toBe(0)
      await box.turnout(["uninstall", "claude"])
      expect(box.read(file)).toBe(theirs)
    },
  })
  expect(writes).toBeGreaterThanOrEqual(10)
})
