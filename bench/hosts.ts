/**
 * What each pipeline costs in the real hosts: turnout's characters that reach the model, and the requests made to it.
 * The pipeline is tagged, and the scripted model passes every stage. It needs what `.ci/run` installs.
 *
 *     npm run bench:hosts [-- claude codex …]
 */
import { execFile, execFileSync } from "node:child_process"
import * as fs from "node:fs"
import * as path from "node:path"
import { type PipelineId, pipelineIds } from "../src/domain/router/routing/Pipeline.js"
import { briefsIn, obedient } from "../test/real/hosts/agent.js"
import { cartProject } from "../test/real/hosts/cartProject.js"
import { type HostId, hostIds } from "../test/real/hosts/drivers.js"
import { type Box, prepareHost, runTurn } from "../test/real/hosts/realHost.js"
import { table } from "./accuracy/table.js"
import { cliPath, temporaryHome } from "./support/commands.js"

/** The test project, with turnout on the PATH and installed into the host. */
const projectFor = (host: HostId): Box => {
  const root = temporaryHome()
  const [home, cwd] = [path.join(root, "home"), path.join(root, "work")]
  const env = { HOME: home, PATH: `${root}${path.delimiter}${process.env.PATH}` }
  const box: Box = {
    root,
    cwd,
    write: (name, content) => {
      const file = name.startsWith("~/") ? path.join(home, name.slice(2)) : path.join(cwd, name)
      fs.mkdirSync(path.dirname(file), { recursive: true })
      fs.writeFileSync(file, content)
      return file
    },
    exec: (program, args, options) =>
      new Promise((resolve) => {
        const child = execFile(program, args, { cwd, env: { ...env, ...options?.env } }, (_, stdout, stderr) =>
          resolve({ code: child.exitCode, stdout, stderr }),
        )
        child.stdin?.end()
      }),
  }
  for (const [name, content] of Object.entries(cartProject)) box.write(name, content)
  prepareHost(box, host)
  fs.symlinkSync(cliPath, path.join(root, "turnout"))
  execFileSync("git", ["init", "--quiet"], { cwd, env })
  execFileSync("turnout", ["install", host], { cwd, env })
  return box
}

const costOf = async (host: HostId, pipeline: PipelineId): Promise<string> => {
  const box = projectFor(host)
  // In test-first the tests must fail until DEV has run.
  if (pipeline === "test-first") box.write("cart.js", "")
  const model = obedient({
    // biome-ignore lint/correctness/useYield: the edit is made here, so that it costs no request
    *work(stage) {
      if (stage === "DEV") box.write("cart.js", cartProject["cart.js"])
      return undefined
    },
  })
  const { calls } = await runTurn(box, host, `[pipeline:${pipeline}] change the cart`, model)
  return `${calls.flatMap(briefsIn).join("").length} / ${calls.length}`
}

const named = hostIds.filter((host) => process.argv.includes(host))
const chosen = named.length > 0 ? named : hostIds
const rows: Array<ReadonlyArray<string>> = []
for (const pipeline of pipelineIds) {
  const costs: Array<string> = []
  for (const host of chosen) costs.push(await costOf(host, pipeline))
  rows.push([pipeline, ...costs])
}
console.log(table("Characters of turnout's / model requests, for one turn.", [["pipeline", ...chosen], ...rows]))
