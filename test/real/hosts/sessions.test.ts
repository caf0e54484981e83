/** What becomes of a running pipeline when the user interrupts, forks, clears or leaves the session. */
import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { expect, it } from "vitest"
import type { Sandbox } from "../../support/sandbox.js"
import { obedient, stageAsked, stagesAsked, table } from "./agent.js"
import { drivers, hostIds } from "./drivers.js"
import { openTerminal, patiently } from "./hostTerminal.js"
import { installedIn } from "./project.js"
import { runTurn } from "./realHost.js"

const tagged = "[pipeline:ui-only] restyle the basket"
const question = "Which colour should it have?"

/** All that turnout has stored. */
const stored = (box: Sandbox) =>
  readdirSync(box.path("~/.turnout"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"))
    .join("\n")

it.each([
  ["claude", "/branch"],
  ["codex", "/fork"],
  ["copilot", "/fork"],
  ["qwen", "/branch"],
] as const)("%s goes on with a tagged pipeline after %s", async (host, command) => {
  const { box } = await installedIn(host)
  const replies = [question, ...["DESIGN", "DEV", "QA"].map((stage) => `Done.\n[turnout: ${stage} pass]`)]
  const terminal = await openTerminal(box, host, (_, index) => replies[index] ?? "one reply too many")
  await terminal.type(tagged)
  await terminal.settles(question)
  await terminal.type(command)
  if (host === "codex") {
    await terminal.settles("Where should the forked conversation run?")
    await terminal.press("Enter")
  }
  await terminal.settles()
  await terminal.type("make it blue")
  await terminal.shows("ui-only complete")
  expect(terminal.calls.slice(2).map(stageAsked)).toEqual(["DEV", "QA"])
})

it.each([
  ["claude", "--fork-session"],
  ["opencode", "--fork"],
] as const)("%s goes on with a tagged pipeline after %s", async (host, flag) => {
  const { box, stats } = await installedIn(host)
  await runTurn(box, host, tagged, () => question)
  const later = obedient()
  const { calls } = await runTurn(
    box,
    host,
    "make it blue",
    (call, index, tools) => (index === 0 ? "Done.\n[turnout: DESIGN pass]" : later(call, index, tools)),
    { resume: true, args: [...drivers[host].allowAll, flag] },
  )
  expect(stagesAsked(calls.slice(1))).toEqual(["DEV", "QA"])
  expect((await stats()).pipelines).toMatchObject({ finished: 1 })
})

it.each(["claude", "gemini", "qwen"] as const)("%s ends the pipeline at /clear", async (host) => {
  const { box, turnout } = await installedIn(host)
  const terminal = await openTerminal(box, host, () => question)
  await terminal.type(tagged)
  await terminal.settles(question)
  expect(await turnout("status")).toContain("DESIGN ●")
  await terminal.type("/clear")
  await expect.poll(() => turnout("status"), patiently).not.toContain("DESIGN ●")
})

it.each(hostIds)("%s keeps the pipeline when it exits, and turnout forgets the turn's text", async (host) => {
  const { box, turnout } = await installedIn(host)
  const terminal = await openTerminal(box, host, () => question)
  await terminal.type(tagged)
  await terminal.settles(question)
  await expect.poll(() => stored(box), patiently).toContain(question)
  await terminal.type("/exit")
  await terminal.shows("exit 0")
  expect(stored(box)).not.toMatch(/colour|basket/)
  expect(await turnout("status")).toContain("DESIGN ●")
})

it("Claude Code gets the table again when a prompt is taken back with Esc and sent once more", async () => {
  const { box } = await installedIn("claude")
  const terminal = await openTerminal(box, "claude", (_, index) =>
    index === 0 ? sleep(600_000, "too late", { ref: false }) : question,
  )
  await terminal.type("build a billing system with invoices and an admin dashboard")
  await expect.poll(() => terminal.calls, patiently).toHaveLength(1)
  await terminal.press("Escape")
  await terminal.settles()
  await terminal.type(" in euros")
  await terminal.shows(question)
  expect(terminal.calls[1]?.latest).toContain(table)
})

it("OpenCode stays stopped when the user interrupts a stage", async () => {
  const { box } = await installedIn("opencode")
  const terminal = await openTerminal(box, "opencode", () => sleep(600_000, "too late", { ref: false }))
  await terminal.type(tagged)
  await expect.poll(() => terminal.calls, patiently).toHaveLength(1)
  await terminal.press("Escape")
  await terminal.shows("again to interrupt")
  await terminal.press("Escape")
  await terminal.settles("interrupted")
  expect(terminal.calls).toHaveLength(1)
})

it.each([
  ["copilot", "/compact"],
  ["opencode", "/compact"],
  ["qwen", "/compress"],
] as const)("%s gets the table again after %s", async (host, command) => {
  const { box } = await installedIn(host)
  const terminal = await openTerminal(box, host, ({ latest }) =>
    latest.includes("in euros") ? "Euros it is." : question,
  )
  await terminal.type("build a billing system with invoices and an admin dashboard")
  await terminal.settles(question)
  await terminal.type(command)
  await terminal.settles()
  await terminal.type("build a payment system with invoices in euros and an admin dashboard")
  await terminal.shows("Euros it is.")
  expect(terminal.calls.at(-1)?.latest).toContain(table)
})
