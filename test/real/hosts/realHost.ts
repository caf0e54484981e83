/** Runs a real host in a temporary home, in a namespace that has loopback only, against a scripted model. */
import { mkdirSync } from "node:fs"
import { join } from "node:path"
import type { Sandbox } from "../../support/sandbox.js"
import { drivers, type HostId, modelPort, type Tools } from "./drivers.js"
import type { ModelOutput } from "./protocols.js"
import { type Call, scriptedModel } from "./scriptedModel.js"

export type Box = Pick<Sandbox, "root" | "cwd" | "write" | "exec">

export type Script = (call: Call, index: number, tools: Tools) => ModelOutput | Promise<ModelOutput>

/** Gives an empty home what the host needs to run with no sign-in. Call it before `turnout install`. */
export const prepareHost = (box: Box, host: HostId) => {
  for (const [name, content] of Object.entries(drivers[host].files(box.cwd))) box.write(name, content)
}

export interface TurnOptions {
  /** Carries on the latest session. */
  readonly resume?: boolean
  /** In place of the flags that allow every tool. */
  readonly args?: ReadonlyArray<string>
  readonly env?: Record<string, string>
}

/**
 * The command that runs another with loopback only, where it finds the model. It gets its own processes too, so a
 * server that the agent started ends with it.
 */
export const isolated = (socketPath: string, command: ReadonlyArray<string>) => [
  ...["unshare", ...(process.getuid?.() === 0 ? [] : ["-r"]), "--net", "--pid", "--mount-proc", "--kill-child"],
  ...["sh", "-c", 'ip link set lo up && exec "$@"', "sh"],
  ...[process.execPath, join(import.meta.dirname, "relay.mjs"), socketPath, modelPort, ...command],
]

/** Starts the model for one host, and gives the environment in which that host finds it. */
export const modelFor = async (box: Box, host: HostId, script: Script) => {
  const socketPath = join(box.root, "model.sock")
  const temporary = join(box.root, "tmp")
  mkdirSync(temporary, { recursive: true })
  const model = await scriptedModel(socketPath, (call, index) => script(call, index, drivers[host].tools))
  return { ...model, socketPath, env: { ...drivers[host].env, TMPDIR: temporary } }
}

/** Types one prompt into a headless host, and gives what it printed and the calls that the model got. */
export const runTurn = async (box: Box, host: HostId, prompt: string, script: Script, options: TurnOptions = {}) => {
  const { command, allowAll } = drivers[host]
  const model = await modelFor(box, host, script)
  const typed = [...command(prompt, options.resume ?? false), ...(options.args ?? allowAll)]
  const exit = await box
    .exec("timeout", ["--signal=KILL", "240", ...isolated(model.socketPath, typed)], {
      env: { ...model.env, ...options.env },
    })
    .finally(model.close)
  if (exit.code !== 0) throw new Error(`${host} exited with ${exit.code}: ${exit.stderr}`)
  return { calls: model.calls, ...exit }
}
