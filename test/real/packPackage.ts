import { execFileSync } from "node:child_process"
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import type { TestProject } from "vitest/node"

declare module "vitest" {
  interface ProvidedContext {
    /** The packed package, and a folder outside the checkout that has it installed. */
    packed: { tarball: string; project: string; root: string; bin: string }
    /** For npm alone: a temporary home, with this machine's registry settings and download cache. */
    npmEnv: Record<string, string>
  }
}

/** Packs and installs the product once, for the tests that use it as a user would. */
export default ({ provide }: TestProject) => {
  const folder = mkdtempSync(join(tmpdir(), "turnout-packed-"))
  const project = join(folder, "a project")
  const npmSettings = /^(PATH|NODE_EXTRA_CA_CERTS|(https?|no)_proxy|npm_config_(registry|userconfig|cache))$/i
  const inherited = Object.entries(process.env).filter(([name]) => npmSettings.test(name))
  const npmEnv = { ...Object.fromEntries(inherited), HOME: folder } as Record<string, string>
  mkdirSync(project)
  writeFileSync(join(project, "package.json"), '{ "private": true, "type": "module" }')
  execFileSync("npm", ["pack", "--silent", "--pack-destination", folder], { env: npmEnv })
  const tarball = join(folder, readdirSync(folder).find((name) => name.endsWith(".tgz")) ?? "")
  execFileSync("npm", ["install", "--silent", "--prefer-offline", tarball], { cwd: project, env: npmEnv })

  provide("npmEnv", npmEnv)
  provide("packed", {
    tarball,
    project,
    root: join(project, "node_modules/turnout"),
    bin: join(project, "node_modules/.bin/turnout"),
  })
  return () => rmSync(folder, { recursive: true, force: true })
}
