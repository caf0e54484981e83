/** The package as a stranger gets it: outside the checkout, by each way that the README gives, on each Node. */
import { execFileSync } from "node:child_process"
import { writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { pathToFileURL } from "node:url"
import { describe, expect, inject, it } from "vitest"
import { answerIn, promptEvent } from "../../support/hook.js"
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

describe.each([
  ["a tarball", packed.tarball],
  ["a git URL", gitUrl],
])("from %s", (_, source) => {
  it.each([
    ["locally", [], "node_modules/.bin"],
    ["globally", ["--global", "--install-links", "--prefix", "global"], "global/bin"],
  ])("installed %s, it routes a prompt and runs a study", async (_, flags, binFolder) => {
    const box = sandbox()
    box.write("package.json", "{}")
    await succeeds(box, "npm", ["install", "--prefer-offline", ...flags, source], inject("npmEnv"))

    for (const [index, node] of nodes.entries()) {
      const env = { PATH: `${box.path(binFolder)}:${dirname(node)}:/usr/bin:/bin` }
      expect(await succeeds(box, "node", ["--version"], env)).toMatch(index === 0 ? process.version : /^v22\./)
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

describe("the library", () => {
  const program = `
    import * as Effect from "effect/Effect"
    import * as Layer from "effect/Layer"
    import { classify, classifyWithConfidence, type Decision, getAdaptiveThreshold } from "turnout"
    import { Classifier, PathsLayers, RouterLayers, RouterSettingsLayers } from "turnout/effect"

    const plain: Decision = classifyWithConfidence("重構它")
    const router = Layer.provide(RouterLayers.layerMemory(), [RouterSettingsLayers.layer(), PathsLayers.layerEnvironment])
    const routed = await Effect.runPromise(
      Effect.provide(Effect.flatMap(Classifier, (classifier) => classifier.classify({ prompt: "update the README" })), router),
    )
    // @ts-expect-error A pipeline is one of ten names, so the types are no \`any\`.
    const wrong: number = routed.pipeline
    console.log(classify("fix it"), plain.pipeline, getAdaptiveThreshold(), wrong)`

  it.each(nodes)("type-checks and runs in a user's program on %s", async (node) => {
    writeFileSync(join(packed.project, "program.ts"), program)
    const tsc = [
      join(projectRoot, "node_modules/typescript/bin/tsc"),
      "--strict",
      "--skipLibCheck",
      "--module",
      "nodenext",
      "program.ts",
    ]
    execFileSync(process.execPath, tsc, { cwd: packed.project, stdio: "inherit" })
    expect(await succeeds(sandbox(), node, [join(packed.project, "program.js")], {})).toBe(
      "bugfix standard 0.7 docs-only\n",
    )
  })

  it.each(nodes)("can be required from CommonJS on %s", async (node) => {
    const script = 'console.log(require("turnout").classify("寫測試"))'
    expect((await sandbox().exec(node, ["-e", script], { cwd: packed.project })).stdout).toBe("test\n")
  })
})
