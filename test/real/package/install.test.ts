/** The package as a stranger gets it: outside the checkout, by each way that the README gives, on each Node. */
import { execFileSync } from "node:child_process"
import { readFileSync, symlinkSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { pathToFileURL } from "node:url"
import { beforeAll, describe, expect, inject, it, onTestFinished } from "vitest"
import { answerIn, promptEvent } from "../../support/hook.js"
import { modelServer } from "../../support/modelServer.js"
import { projectRoot, type Sandbox, sandbox } from "../../support/sandbox.js"

const packed = inject("packed")
const gitUrl = `git+${pathToFileURL(projectRoot)}`

/** `.ci/run` installs Node 22 here. */
const nodes = [process.execPath, process.env.TURNOUT_TEST_NODE22 ?? join(projectRoot, ".cache/node22/bin/node")]

const succeeds = async (box: Sandbox, command: string, args: Array<string>, env: Record<string, string>) => {
  const { code, stdout, stderr } = await box.exec(command, args, { env })
  expect(code, stderr).toBe(0)
  return stdout
}

// An empty download cache, as a new user has: slow downloads are what lets npm's two processes meet in one folder.
const globally = "npm install --global --prefix global --cache empty"

/** Each npm, on a Node that it supports. `.ci/run` installs them here. */
const npms = process.env.TURNOUT_TEST_NPMS ?? join(projectRoot, ".cache/npms")
const nodeOfNpm = { 10: nodes[0], 12: nodes[1] }

describe.each([
  ["a tarball, locally", 10, `npm install --prefer-offline "$TARBALL"`],
  ["a tarball, globally", 10, `${globally} "$TARBALL"`],
  ["a tarball, globally", 12, `${globally} "$TARBALL"`],
  ["a git URL, locally", 12, `npm install --prefer-offline --allow-git=all "$URL"`],
  ["a git URL, globally", 10, `${globally} "$URL"`],
  ["a git URL, over an earlier install", 12, `${globally} "$TARBALL" && ${globally} --allow-git=all "$URL"`],
] as const)("installed from %s, with npm %i", (_, npm, command) => {
  it("has its dependencies, routes a prompt and runs a study", async () => {
    const box = sandbox()
    box.write("package.json", "{}")
    symlinkSync(join(npms, `node_modules/npm${npm}/bin/npm-cli.js`), join(box.root, "npm"))
    const PATH = `${box.root}:${dirname(nodeOfNpm[npm])}:${process.env.PATH}`
    const npmEnv = { ...inject("npmEnv"), PATH, TARBALL: packed.tarball, URL: gitUrl }
    expect(await succeeds(box, "npm", ["--version"], npmEnv)).toMatch(new RegExp(`^${npm}\\.`))
    await succeeds(box, "sh", ["-c", command], npmEnv)
    const [bin, root] = command.startsWith(globally)
      ? ["global/bin", "global/lib/node_modules/turnout"]
      : ["node_modules/.bin", "node_modules/turnout"]

    for (const [index, node] of nodes.entries()) {
      const env = { PATH: `${box.path(bin)}:${dirname(node)}:/usr/bin:/bin` }
      expect(await succeeds(box, "node", ["--version"], env)).toMatch(index === 0 ? process.version : /^v22\./)
      await succeeds(box, "node", [box.path(`${root}/dist/effect.js`)], env)
      expect(await succeeds(box, "turnout", ["route", "update the README"], env)).toMatch(/^docs-only/)
      const input = JSON.stringify(promptEvent("[pipeline:fix] go"))
      expect(answerIn(await box.exec("turnout-hook", ["codex"], { env, input })).context).toContain("DEV: Make")
      await succeeds(box, "turnout", ["study", "init", `study${index}`], env)
      await succeeds(box, "turnout", ["study", "run", `study${index}/study.yaml`, "--out", `out${index}`], env)
      expect(JSON.parse(box.read(`out${index}/report.json`)).arms["candidate/V0"].n).toBeGreaterThan(0)
      expect(box.read(`out${index}/report.html`)).toContain("<svg")
    }
  })
})

it("npm refuses to install it beside another major version of Effect", async () => {
  const box = sandbox()
  box.write("package.json", '{ "dependencies": { "effect": "^4.0.0" } }')
  const { code, stderr } = await box.exec("npm", ["install", "--dry-run", packed.tarball], { env: inject("npmEnv") })
  expect([code, stderr]).toEqual([1, expect.stringContaining("ERESOLVE")])
})

describe("the library", () => {
  // The second is the manual as it was first released, whose programs must run unchanged.
  const manual = ["docs/library.md", "test/fixtures/format1/library.md"]
    .map((page) => readFileSync(join(projectRoot, page), "utf8"))
    .join("\n")
  const examples = [...manual.matchAll(/^```ts\n(.*?)^```$/gms)].map(([, code = ""], index) => ({
    code,
    name: `example${index}`,
  }))

  beforeAll(() => {
    for (const { code, name } of examples) writeFileSync(join(packed.project, `${name}.ts`), code)
    const typed = 'import { classify } from "turnout"\n// @ts-expect-error\nconst wrong: number = classify("")'
    writeFileSync(join(packed.project, "typed.ts"), typed)
    const tsc = [
      join(projectRoot, "node_modules/typescript/bin/tsc"),
      "--strict",
      "--skipLibCheck",
      "--module",
      "nodenext",
    ]
    execFileSync(process.execPath, [...tsc, "typed.ts", ...examples.map(({ name }) => `${name}.ts`)], {
      cwd: packed.project,
      stdio: "inherit",
    })
  })

  it.each(nodes)("type-checks in the manual's examples, which print what they say on %s", async (node) => {
    const server = await modelServer()
    onTestFinished(server.close)
    const env = { TYPESAFE_BASE_URL: server.url, TYPESAFE_API_KEY: "made-up" }
    expect(examples.length).toBeGreaterThan(1)
    const box = sandbox()
    for (const command of ["init", "run", "export --out support.turnout"]) {
      await succeeds(box, node, [packed.bin, "study", ...command.split(" ")], env)
    }
    for (const { code, name } of examples) {
      const printed = [...code.matchAll(/^\/\/ (.*\n)/gm)].map(([, line]) => line).join("")
      expect(await succeeds(box, node, [join(packed.project, `${name}.js`)], env)).toBe(printed)
    }
  })

  it.each(nodes)("can be required from CommonJS on %s", async (node) => {
    const script = 'console.log(require("turnout").classify("寫測試"))'
    expect((await sandbox().exec(node, ["-e", script], { cwd: packed.project })).stdout).toBe("test\n")
  })
})
