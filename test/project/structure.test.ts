import { readFileSync, statSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { jsonSchemas } from "../../scripts/jsonSchemas.js"
import { version } from "../../src/domain/base/version.js"
import { projectRoot } from "../support/sandbox.js"

const read = (file: string) => readFileSync(join(projectRoot, file), "utf8")

describe("the hook, which starts on every prompt", () => {
  const bundles = JSON.parse(read(".cache/bundles.json"))
  const outputOf = (name: string) =>
    Object.values(bundles[name].outputs)[0] as {
      inputs: Record<string, { bytesInOutput: number }>
      imports: Array<{ path: string }>
    }
  const inputsOf = (name: string) =>
    Object.entries(outputOf(name).inputs).flatMap(([file, { bytesInOutput }]) => (bytesInOutput > 0 ? [file] : []))
  const packagesOf = (name: string) =>
    [...new Set(inputsOf(name).flatMap((file) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? []))].sort()
  const requiredBy = (name: string) => [...new Set(outputOf(name).imports.map(({ path }) => path))].sort()

  it.each([
    ["dist/bin/turnout-hook.cjs", 12_000],
    ["dist/bin/bundles/hook.cjs", 330_000],
    ["model/router.bin", 2_000_000],
  ])("has %s under %i bytes", (file, limit) => {
    expect(statSync(join(projectRoot, file)).size).toBeLessThan(limit)
  })

  it("holds Effect's core and the config's parser, and nothing of Schema, the study, HTTP or the CLI", () => {
    expect(packagesOf("launcher")).toEqual([])
    expect(packagesOf("hook")).toEqual(["effect", "jsonc-parser"])
    expect(
      inputsOf("hook").filter((file) =>
        /src\/\w+\/(study|tables|classifier\/(remote|jev|chat))\/(?!RemoteBackend|proxy)|internal\/stream\.js|esm\/Schema\.js/.test(
          file,
        ),
      ),
    ).toEqual([])
  })

  it("loads only Node's cheapest modules, and the remote layer on demand", () => {
    expect(requiredBy("launcher")).toEqual(["node:fs", "node:path"])
    expect(requiredBy("hook")).toEqual([
      "./bundles/config.cjs",
      "./bundles/paths.cjs",
      "./bundles/remote.cjs",
      "node:fs",
      "node:path",
    ])
  })
})

it("the package, the plugin and the command have one version", () => {
  expect(["package.json", ".claude-plugin/plugin.json"].map((file) => JSON.parse(read(file)).version)).toEqual([
    version,
    version,
  ])
})

it.each(Object.entries(jsonSchemas))("%s is what npm run schemas writes", (file, text) => {
  expect(read(file)).toBe(text)
})

it("the lockfile names no registry", () => {
  expect(read("package-lock.json")).not.toContain('"resolved"')
})
