import { chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, symlinkSync } from "node:fs"
import { dirname, join } from "node:path"
import { parse } from "jsonc-parser"
import { describe, expect, it } from "vitest"
import { type HostId, hostIds, hosts } from "../../../../src/domain/router/hosts/Host.js"
import { promptEvent, sendEvent } from "../../../support/hook.js"
import { cliPath, type Sandbox, sandbox } from "../../../support/sandbox.js"

const files = { claude: "~/.claude/settings.json", codex: "~/.codex/hooks.json", gemini: "~/.gemini/settings.json" }

const theirs = `\ufeff{\r
\t// mine\r
\t"model": "x",\r
\t"hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "say done" }] }] /* keep */ },\r
}\r
`

const commandsIn = (text: string): Record<string, Array<string>> =>
  Object.fromEntries(
    Object.entries<Array<{ hooks: Array<{ command: string }> }>>(parse(text.replace("\ufeff", "")).hooks).map(
      ([event, entries]) => [event, entries.flatMap(({ hooks }) => hooks.map(({ command }) => command))],
    ),
  )

describe.each(Object.entries(files))("%s", (host, file) => {
  it("installed twice over other settings and uninstalled, they end as they began", async () => {
    const box = sandbox()
    box.write(file, theirs)
    await box.turnout(["install", host])
    const once = box.read(file)
    expect((await box.turnout(["install", host])).stdout).not.toContain("wrote")
    expect(box.read(file)).toBe(once)

    // Users' trust settings are tied to this string.
    const ours = `sh "$HOME/.turnout/bin/turnout-hook.sh" ${host} 2>/dev/null || true`
    const events = Object.keys(hosts[host as HostId].hooks)
    expect(commandsIn(once)).toEqual({
      ...Object.fromEntries(events.map((event) => [event, [ours]])),
      Stop: events.includes("Stop") ? ["say done", ours] : ["say done"],
    })
    expect(once).toMatch(/^\ufeff.*\/\/ mine.*\/\* keep \*\//s)
    expect(once).toContain(host === "gemini" ? '"timeout": 15000' : '"timeout": 15\r')
    expect(box.read(`${file}.turnout-backup`)).toBe(theirs)

    await box.turnout(["uninstall", host])
    expect(box.read(file)).toBe(theirs)
    expect(existsSync(box.path(`${file}.turnout-backup`))).toBe(false)
  })

  it("--project writes in the project, --dry-run nowhere, and uninstall takes back a file that we made", async () => {
    const box = sandbox()
    const inProject = file.slice(2)
    expect((await box.turnout(["install", host, "--project", "--dry-run"])).stdout).toContain(
      `would write ${box.path(inProject)}`,
    )
    expect([readdirSync(box.cwd), readdirSync(box.home)]).toEqual([[], []])
    await box.turnout(["install", host, "--project"])
    expect([existsSync(box.path(inProject)), existsSync(box.path(file))]).toEqual([true, false])
    await box.turnout(["uninstall", host, "--project"])
    expect(readdirSync(box.cwd)).toEqual([])
  })
})

it.each([
  ['{\n  "a": 1\n  "b": 2\n}', ":3: is not valid JSON: comma expected"],
  ['{\n  "hooks": []\n}', ":2: hooks: expected an object"],
  ['{"hooks": {\n\n"Stop": {}}}', ":3: hooks.Stop: expected an array"],
  ['{"hooks": {},\n"hooks": {}}', ":1: hooks: is given twice"],
  ["[]", ":1: expected an object"],
  [Buffer.from('\ufeff{"a":1}', "utf16le"), ": is not UTF-8 text. Save it as UTF-8"],
])("settings that we can't edit safely are untouched: %#", async (content, problem) => {
  const box = sandbox()
  const file = box.write(files.claude, content)
  for (const command of ["install", "uninstall"]) {
    expect(await box.turnout([command, "claude"])).toEqual({
      code: 1,
      stdout: "",
      stderr: `turnout: ${file}${problem}\n`,
    })
  }
  expect(box.read(file)).toBe(content.toString())
  expect(readdirSync(dirname(file))).toEqual(["settings.json"])
})

it("keeps what the user changed since install, their own subagent and a symlink", async () => {
  const box = sandbox()
  mkdirSync(box.path("~/.claude"))
  symlinkSync(box.write("dotfiles/settings.json", "{}"), box.path(files.claude))
  box.write("~/.claude/agents/turnout-tester.md", "my own")
  await box.turnout(["install", "claude"])
  expect(box.read("~/.claude/agents/turnout-reviewer.md")).toMatch(/^---\nname: turnout-reviewer\n/)
  box.write("dotfiles/settings.json", box.read(files.claude).replace("{", '{ "theme": "dark",'))

  await box.turnout(["uninstall", "claude"])
  expect(JSON.parse(box.read(files.claude))).toEqual({ theme: "dark" })
  expect(lstatSync(box.path(files.claude)).isSymbolicLink()).toBe(true)
  expect(readdirSync(box.path("~/.claude/agents"))).toEqual(["turnout-tester.md"])
  expect(box.read("~/.claude/agents/turnout-tester.md")).toBe("my own")
})

it("writes through a symlink whose file is not there yet, and leaves the link", async () => {
  const box = sandbox()
  mkdirSync(box.path("~/.codex"))
  symlinkSync("../dotfiles/hooks.json", box.path(files.codex))
  await box.turnout(["install", "codex"])
  expect(box.read("~/dotfiles/hooks.json")).toContain("turnout-hook")
  await box.turnout(["uninstall", "codex"])
  expect(lstatSync(box.path(files.codex)).isSymbolicLink()).toBe(true)
  expect(JSON.parse(box.read("~/dotfiles/hooks.json"))).toEqual({})
})

it("keeps the permissions of settings that a group shares", async () => {
  const box = sandbox()
  chmodSync(box.write(files.codex, "{}"), 0o664)
  await box.turnout(["install", "codex"])
  expect(lstatSync(box.path(files.codex)).mode & 0o777).toBe(0o664)
})

it.each([
  ["claude", { disableAllHooks: true }, "disableAllHooks"],
  ["gemini", { hooksConfig: { enabled: false } }, "hooksConfig.enabled"],
  ["gemini", { hooksConfig: { disabled: ["other", "turnout"] } }, "hooksConfig.disabled"],
] as const)("doctor names the setting that switches the hook off in %s: %j", async (host, settings, name) => {
  const box = sandbox()
  await box.turnout(["install", host])
  expect((await box.turnout(["doctor"])).code).toBe(0)
  box.write(files[host], JSON.stringify({ ...parse(box.read(files[host])), ...settings }))
  expect(await box.turnout(["doctor"])).toMatchObject({ code: 1, stdout: expect.stringContaining(name) })
  expect((await box.turnout(["install", host])).stdout).toContain(name)
})

describe("in a repository", () => {
  const inFolder = (box: Sandbox, folder: string, ...args: Array<string>) =>
    box.exec("/bin/sh", ["-c", `cd ${folder} && exec "$@"`, "sh", process.execPath, cliPath, ...args])
  const repository = () => {
    const box = sandbox()
    box.write(".git/HEAD", "")
    box.write("app/index.js", "")
    return box
  }

  it("keeps the copy of the settings where git can't commit it, and puts them back from there", async () => {
    const box = repository()
    box.write(".gemini/settings.json", theirs)
    await box.turnout(["install", "gemini", "--project"])
    expect(readdirSync(box.path(".gemini"))).toEqual(["settings.json"])
    await box.turnout(["uninstall", "gemini", "--project"])
    expect([box.read(".gemini/settings.json"), readdirSync(box.path("~/.turnout/backups"))]).toEqual([theirs, []])
  })

  it("from a subfolder, uses the file that each host reads there", async () => {
    const box = repository()
    await box.turnout(["install", "codex", "--project"])
    for (const host of ["codex", "copilot", "qwen"]) await inFolder(box, "app", "install", host, "--project")
    expect((await inFolder(box, "app", "doctor")).stdout.match(/(?<=installed in ).*(?=, and)/g)).toEqual(
      [".codex/hooks.json", ".github/hooks/turnout.json", "app/.qwen/settings.json"].map((name) => box.path(name)),
    )
  })

  it("that holds the user's own settings, --project leaves their hook as it is", async () => {
    const box = repository()
    symlinkSync(dirname(box.write(".claude/settings.json", "{}")), box.path("~/.claude"))
    await box.turnout(["install", "claude"])
    expect((await box.turnout(["install", "claude", "--project"])).stdout).toContain("already installed")
  })

  it("doctor passes over a file that stands in place of a host's folder", async () => {
    const box = repository()
    box.write(".codex", "")
    expect((await box.turnout(["doctor"])).code).toBe(0)
  })
})

it("follows each host's home override", async () => {
  const box = sandbox()
  const env = { CLAUDE_CONFIG_DIR: box.path("a"), CODEX_HOME: box.path("b"), GEMINI_CLI_HOME: box.path("c") }
  for (const host of Object.keys(files)) await box.turnout(["install", host], { env })
  expect(
    ["a/settings.json", "b/hooks.json", "c/.gemini/settings.json"].map((name) => existsSync(box.path(name))),
  ).toEqual([true, true, true])
})

describe("with no host named", () => {
  const filesIn = (folder: string) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => lstatSync(join(folder, name)).isFile())

  it("installs into the agents that it finds, and uninstall takes all of it back, with the kept prompts", async () => {
    const box = sandbox()
    const env = { PATH: dirname(box.write("bin/codex", "")) }
    box.write(files.claude, "{ }")
    const planned = (await box.turnout(["install", "--dry-run"], { env })).stdout.match(/(?<=^would write )[^,\n]*/gm)
    const { stdout } = await box.turnout(["install"], { env })
    expect(stdout.match(/(?<=^wrote ).*/gm)).toEqual(planned)
    expect(stdout.match(/(?<=is installed in ).*/g)).toEqual([
      "Claude Code. Start a new session to use it.",
      expect.stringMatching(/^Codex\. .*\/hooks/),
    ])
    await sendEvent(box, promptEvent("[pipeline:chat] the purple heron"))
    const holders = () => filesIn(box.home).filter((name) => box.read(`~/${name}`).includes("heron"))
    await box.turnout(["uninstall", "--dry-run"], { env })
    expect(holders()).toHaveLength(1)

    expect((await box.turnout(["uninstall"], { env })).stdout).toContain("removed from Claude Code, Codex")
    expect(holders()).toEqual([])
    expect(filesIn(box.home).filter((name) => !/^\.turnout\/(?!bin)/.test(name))).toEqual([".claude/settings.json"])
    expect(box.read(files.claude)).toBe("{ }")
  })

  it("uninstall says that projects' hooks fall silent, and doctor says why", async () => {
    const box = sandbox()
    await box.turnout(["install", "qwen", "--project"])
    const { stdout } = await box.turnout(["uninstall"])
    expect(stdout).toContain("hooks in projects' settings do nothing")
    expect(stdout).toContain(box.path(".qwen/settings.json"))
    expect((await box.turnout(["doctor"])).stdout).toMatch(/script is not on this machine\n.*install qwen --project/)
  })

  it("goes on past a host whose settings are broken, and names the file", async () => {
    const box = sandbox()
    const broken = box.write(files.claude, "{")
    box.write(files.gemini, "{}")
    expect(await box.turnout(["install"], { env: { PATH: "" } })).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("installed in Gemini CLI"),
      stderr: expect.stringContaining(`${broken}:1: is not valid JSON`),
    })
  })

  it("says that it leaves a plugin which the user edited", async () => {
    const box = sandbox()
    await box.turnout(["install", "opencode"])
    const name = "~/.config/opencode/plugins/turnout.js"
    const plugin = box.write(name, `// mine\n${box.read(name)}`)
    expect((await box.turnout(["uninstall"])).stdout).toContain(`left ${plugin} alone`)
    expect(box.read(name)).toContain("// mine")
  })

  it("lists the hosts that it knows where it finds none", async () => {
    const box = sandbox()
    const { code, stderr } = await box.turnout(["install"], { env: { PATH: "" } })
    expect([code, stderr.match(/(?<=turnout install )\w+/g), readdirSync(box.home)]).toEqual([1, hostIds, []])
  })
})
