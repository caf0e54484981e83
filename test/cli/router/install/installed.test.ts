/** The command that `install` puts in a host's settings, run as the host runs it. */
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs"
import { dirname, join } from "node:path"
import { describe, expect, it } from "vitest"
import { answerIn, promptEvent } from "../../../support/hook.js"
import { cliPath, hookPath, projectRoot, type Sandbox, sandbox } from "../../../support/sandbox.js"

const settings = "~/.claude/settings.json"
const script = "~/.turnout/bin/turnout-hook.sh"
const input = JSON.stringify(promptEvent("[pipeline:quick-dev] go"))

const commandIn = (box: Sandbox, file: string, event = "UserPromptSubmit"): string =>
  JSON.parse(box.read(file)).hooks[event][0].hooks[0].command

const runInstalled = async (box: Sandbox, PATH = box.env.PATH) =>
  answerIn(await box.exec("/bin/sh", ["-c", commandIn(box, settings)], { input, env: { PATH } })).context

/** A folder with a shell and no Node. */
const barePath = (box: Sandbox) => {
  mkdirSync(box.path("bare"))
  symlinkSync("/bin/sh", box.path("bare/sh"))
  return box.path("bare")
}

const program = (box: Sandbox, name: string, body: string) => {
  chmodSync(box.write(name, `#!/bin/sh\n${body}\n`), 0o755)
  return box.path(name)
}

/** This Node without the function by which turnout knows one that is too old. */
const oldNode = (box: Sandbox) =>
  program(
    box,
    "old/node",
    `exec '${process.execPath}' -r '${box.write("old/age.cjs", "delete process.getBuiltinModule")}' "$@"`,
  )

describe("the launcher", () => {
  it.each<[string, (box: Sandbox) => string]>([
    ["gone", () => "/gone/node"],
    ["broken", (box) => program(box, "broken/node", "echo 'no libicu' >&2; exit 134")],
    ["too old", oldNode],
  ])("takes the next Node that works where its own is %s, with none on the PATH", async (_, pinned) => {
    const box = sandbox()
    await box.turnout(["install", "claude"])
    const node = pinned(box)
    for (const file of [script, "~/.turnout/bin/turnout"])
      box.write(file, box.read(file).replace(process.execPath, node))
    program(box, "~/.nvm/versions/node/v20/bin/node", `exec '${process.execPath}' "$@"`)
    program(box, "node", ": > ran")
    const PATH = `.::${dirname(node)}:${barePath(box)}`
    expect(await runInstalled(box, PATH)).toContain("DEV")
    const command = await box.exec(box.path("~/.turnout/bin/turnout"), ["unheard"], { env: { PATH } })
    expect(command).toMatchObject({ code: 1, stderr: expect.stringContaining("unheard") })
    expect(existsSync(box.path("ran"))).toBe(false)
  })

  it("runs from paths with spaces and quotes, and doctor sees when it no longer answers", async () => {
    const box = sandbox()
    const copy = box.path("it's a $package")
    cpSync(join(projectRoot, "dist/bin"), join(copy, "dist/bin"), {
      recursive: true,
      filter: (source) => !source.endsWith("bin/cache"),
    })
    await box.exec(process.execPath, [join(copy, "dist/bin/turnout.cjs"), "install", "claude"])
    expect((await box.turnout(["doctor"])).stdout).toContain("the hook answers")
    expect(existsSync(box.path("~/.turnout/stats.json"))).toBe(false)

    rmSync(join(copy, "dist/bin/bundles"), { recursive: true })
    expect(await runInstalled(box)).toBeUndefined()
    expect(await box.turnout(["doctor"])).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/gave no answer.*\n.*Run turnout install claude/),
    })

    rmSync(copy, { recursive: true })
    mkdirSync(box.path("moved"))
    symlinkSync(hookPath, box.path("moved/turnout-hook"))
    expect(await runInstalled(box, `${box.path("moved")}:${box.env.PATH}`)).toContain("DEV")

    rmSync(box.path(script))
    expect(await runInstalled(box)).toBeUndefined()
    const before = box.read(settings)
    await box.turnout(["install", "claude"])
    expect([box.read(settings), (await box.turnout(["doctor"])).code]).toEqual([before, 0])
  })
})

it("doctor doesn't run a command that a project wrote", async () => {
  const box = sandbox()
  await box.turnout(["install", "claude", "--project"])
  program(box, "turnout-hook", ": > ran")
  const file = ".claude/settings.json"
  box.write(file, box.read(file).replaceAll("$HOME/.turnout/bin/turnout-hook.sh", "./turnout-hook"))
  expect((await box.turnout(["doctor"])).stdout).toContain("was not tried")
  expect(existsSync(box.path("ran"))).toBe(false)
})

describe("in poor surroundings the hook lets the prompt through, and a command says what is wrong in one line", () => {
  it("an old Node", async () => {
    const box = sandbox()
    const node = oldNode(box)
    expect(answerIn(await box.exec(node, [hookPath, "claude"], { input })).json).toBeUndefined()
    expect(await box.exec(node, [cliPath, "doctor"])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^turnout: .*needs Node 20\.19.*\n$/),
    })
  })

  it("a deleted working folder", async () => {
    const box = sandbox()
    const inDeleted = (...args: Array<string>) =>
      box.exec(
        "/bin/sh",
        ["-c", 'mkdir gone && cd gone && rmdir ../gone && exec "$@"', "sh", process.execPath, ...args],
        { input },
      )
    expect(answerIn(await inDeleted(hookPath, "claude")).context).toContain("DEV")
    expect(await inDeleted(cliPath, "doctor")).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^turnout: the working folder no longer exists.*\n$/),
    })
  })
})

describe("an install of format 1", () => {
  const fixture = (name: string) => readFileSync(join(projectRoot, "test/fixtures/format1/install", name), "utf8")
  const installedBefore = (host: string, file: string) => {
    const box = sandbox()
    box.write(file, fixture(`${host}.txt`))
    box.write(script, fixture("turnout-hook.sh").replace("NODE", process.execPath).replace("HOOK", hookPath))
    return box
  }

  it.each([
    ["claude", settings, "PostToolUse"],
    ["codex", "~/.codex/hooks.json", "PostToolUse"],
    ["gemini", "~/.gemini/settings.json", "AfterTool"],
  ])("in %s still answers, doctor names the new events, and install adds only those", async (host, file, event) => {
    const box = installedBefore(host, file)
    const before = JSON.parse(box.read(file))
    expect((await box.turnout(["doctor"])).stdout).toMatch(
      new RegExp(`no hook on ${event}.*\n.*turnout install ${host}`),
    )
    await box.turnout(["install", host])
    expect(JSON.parse(box.read(file))).toMatchObject(before)
    expect((await box.turnout(["doctor"])).code).toBe(0)
    await box.turnout(["uninstall", host])
    expect([file, `${file}.turnout-backup`].filter((name) => existsSync(box.path(name)))).toEqual([])
  })

  it("leaves to a project's newer hook the events that it lacks, and no others", async () => {
    const box = installedBefore("claude", settings)
    await box.turnout(["install", "claude", "--project"])
    const send = async (event: string, text: string) =>
      answerIn(await box.exec("/bin/sh", ["-c", commandIn(box, ".claude/settings.json", event)], { input: text }))
    expect((await send("UserPromptSubmit", input)).json).toBeUndefined()
    expect(await runInstalled(box)).toContain("DEV")
    const turn = box.path("~/.turnout/sessions/s1.turn.json")
    expect(existsSync(turn)).toBe(true)
    await send("SessionEnd", JSON.stringify({ hook_event_name: "SessionEnd", session_id: "s1" }))
    expect(existsSync(turn)).toBe(false)
  })
})
