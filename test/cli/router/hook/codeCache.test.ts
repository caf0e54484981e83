import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { answerIn, promptEvent } from "../../../support/hook.js"
import { projectRoot, sandbox } from "../../../support/sandbox.js"

/** The commands alone, with no node_modules: that is also all that a plugin's copy has. */
const copyOfHook = () => {
  const box = sandbox()
  const bin = box.path("package/dist/bin")
  cpSync(join(projectRoot, "dist/bin"), bin, { recursive: true, filter: (source) => !source.endsWith("bin/cache") })
  const run = async (prompt = "[pipeline:fix] go") => {
    const input = JSON.stringify(promptEvent(prompt))
    return answerIn(await box.exec(process.execPath, [join(bin, "turnout-hook.cjs"), "claude"], { input })).context
  }
  return { box, cache: join(bin, "cache"), run }
}

it.each([
  ["cut short", (bytes: Buffer) => bytes.subarray(0, 1000)],
  ["with flipped bits", (bytes: Buffer) => bytes.map((byte, index) => (index % 997 === 500 ? ~byte : byte))],
  ["of zeros", (bytes: Buffer) => Buffer.alloc(bytes.length)],
  ["that is empty", () => Buffer.alloc(0)],
])("a code cache %s is made again", async (_, damage) => {
  const { cache, run } = copyOfHook()
  await run()
  const file = join(cache, readdirSync(cache)[0] ?? "")
  const damaged = damage(readFileSync(file))
  writeFileSync(file, damaged)
  expect(await run()).toContain("DEV: Make")
  expect(readFileSync(file).equals(damaged)).toBe(false)
  await run()
  const mended = readFileSync(file)
  expect(await run()).toContain("DEV: Make")
  expect(readFileSync(file).equals(mended)).toBe(true)
})

it("a code cache grows by the first run that gives a brief, and by no later one", async () => {
  const { cache, run } = copyOfHook()
  const sizeAfter = async (prompt: string) => {
    await run(prompt)
    return statSync(join(cache, readdirSync(cache)[0] ?? "")).size
  }
  await run("[pipeline:chat] hello")
  await run("[pipeline:chat] hello")
  const silent = await sizeAfter("[pipeline:chat] hello")
  const briefing = await sizeAfter("[pipeline:fix] go")
  expect(briefing).toBeGreaterThan(silent)
  expect(await sizeAfter("[pipeline:full] go")).toBe(briefing)
})

it("a plugin's copy runs turnout check too", async () => {
  const { box } = copyOfHook()
  box.write(".turnout.json", '\ufeff{ "check": ["echo checked"], "paths": { "a/**": "chat" } } // ours')
  await box.exec("git", ["init", "--quiet"])
  const ran = await box.exec(process.execPath, [box.path("package/dist/bin/turnout.cjs"), "check"])
  expect(ran).toMatchObject({ code: 0, stdout: expect.stringContaining("[turnout: check pass") })
})

it("goes to the user's folder where the package's can't be written", async () => {
  const { box, cache, run } = copyOfHook()
  rmSync(cache, { force: true })
  writeFileSync(cache, "a file, so no user can make this folder")
  expect(await run()).toContain("DEV: Make")
  expect(readdirSync(box.path("~/.turnout/cache"))).toHaveLength(1)
})
