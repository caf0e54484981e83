import { mkdirSync, symlinkSync } from "node:fs"
import { afterEach, expect, it, vi } from "vitest"
import { hosts } from "../../../src/domain/router/hosts/Host.js"
import { foldersIn } from "../../../src/layers/router/folders.js"
import { checkCommandIn } from "../../../src/layers/router/hosts/checkCommand.js"
import { cliPath, sandbox } from "../../support/sandbox.js"

afterEach(() => void vi.unstubAllEnvs())

const byScript = "~/.turnout/bin/turnout check"
const byNode = expect.stringMatching(/turnout\.cjs'? check$/)

it.each([
  ["a global install", "claude", { onPath: "ours", isInstalled: true }, "turnout check"],
  ["a login shell", "codex", { onPath: "ours", isInstalled: true }, byScript],
  ["an install by npx", "gemini", { isInstalled: true }, byScript],
  ["another turnout on the PATH", "claude", { onPath: "another", isInstalled: true }, byScript],
  ["a TURNOUT_HOME with spaces", "codex", { isInstalled: true, home: "~/it's here" }, expect.stringMatching(/^'\//)],
  ["the plugin", "claude", { isInstalled: true, isPlugin: true }, byNode],
  ["an install of format 1", "codex", { onPath: "ours" }, byNode],
] as const)("%s in %s gets a spelling that runs", async (_, host, given, spelling) => {
  const { onPath, isInstalled, isPlugin = false, home } = given as Record<string, never>
  const box = sandbox()
  mkdirSync(box.path("bin"))
  symlinkSync(process.execPath, box.path("bin/node"))
  if (onPath) symlinkSync(onPath === "ours" ? cliPath : "/bin/false", box.path("bin/turnout"))
  const env = { HOME: box.home, PATH: box.path("bin"), TURNOUT_HOME: home ? box.path(home) : "" }
  if (isInstalled) await box.turnout(["install", host], { env })
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)

  const command = checkCommandIn(hosts[host], foldersIn(env), isPlugin)
  expect(command).toEqual(spelling)
  const PATH = hosts[host].shellResetsPath ? "" : env.PATH
  const ran = await box.exec("/bin/sh", ["-c", command.replace(/check$/, "--version")], { env: { ...env, PATH } })
  expect(ran).toMatchObject({ code: 0, stdout: expect.stringMatching(/^\d+\.\d+/) })
})
