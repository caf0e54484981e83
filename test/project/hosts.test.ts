import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { hostIds, hosts } from "../../src/domain/router/hosts/Host.js"
import { projectRoot } from "../support/sandbox.js"

const read = (file: string) => readFileSync(join(projectRoot, file), "utf8")

/** Some makers give a model the name of their agent. */
const withoutModelNames = (source: string) => source.replace(/"claude-[\w.-]+"|\|(?:claude|gemini|qwen)(?=\|)/g, "")

it.each(hostIds)("only its adapter and the list of hosts name %s", (host) => {
  const naming = readdirSync(join(projectRoot, "src"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts") && !file.startsWith(`domain/router/hosts/${host}/`))
    .filter((file) =>
      withoutModelNames(read(`src/${file}`))
        .toLowerCase()
        .includes(host),
    )
  expect(naming).toEqual(["domain/router/hosts/Host.ts"])
})

it("the plugin hooks the events that install does", () => {
  const entries: Record<string, [{ matcher?: string }]> = JSON.parse(read("hooks/hooks.json")).hooks
  expect(Object.entries(entries).map(([event, [{ matcher }]]) => [event, matcher])).toEqual(
    Object.entries(hosts.claude.hooks).map(([event, { matcher }]) => [event, matcher]),
  )
})

it("the hook's bundle holds no code that installs a host or reads its history", () => {
  const { outputs } = JSON.parse(read(".cache/bundles.json")).hook
  const [{ inputs }] = Object.values(outputs) as [{ inputs: Record<string, { bytesInOutput: number }> }]
  const files = Object.keys(inputs).filter((file) => inputs[file]?.bytesInOutput)
  expect(files).toContain("src/domain/router/hosts/claude/adapter.ts")
  expect(
    files.filter((file) => /^src\/.*(\/transcripts\/|\/(setup|history|jsonSettings|installer)\.ts)/.test(file)),
  ).toEqual([])
})
