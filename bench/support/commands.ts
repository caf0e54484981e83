import { spawnSync } from "node:child_process"
import * as fs from "node:fs"
import * as os from "node:os"
import * as path from "node:path"

export const cliPath: string = path.resolve("dist/bin/turnout.cjs")
export const hookPath: string = path.resolve("dist/bin/turnout-hook.cjs")

const homes = fs.mkdtempSync(path.join(os.tmpdir(), "turnout-bench-"))
process.on("exit", () => fs.rmSync(homes, { recursive: true, force: true }))

/** An empty home, removed when the benchmark ends. */
export const temporaryHome = (): string => fs.mkdtempSync(path.join(homes, "home-"))

export interface NodeRun {
  readonly args: ReadonlyArray<string>
  /** The whole environment. An inherited one can triple Node's own start-up, and so flatter every ratio. */
  readonly env: Readonly<Record<string, string>> & { readonly HOME: string }
  readonly input?: string
}

export const runNode = ({
  args,
  env,
  input = "",
}: NodeRun): { readonly ms: number; readonly stdout: string; readonly stderr: string } => {
  const start = performance.now()
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    env,
    input,
    cwd: env.HOME,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  })
  const ms = performance.now() - start
  if (status !== 0) throw new Error(`${args.join(" ")} exited ${status}: ${stderr}`)
  return { ms, stdout, stderr }
}

export const promptEvent = (session_id: string, prompt: string): string =>
  JSON.stringify({ hook_event_name: "UserPromptSubmit", session_id, prompt })

export const stopEvent = (session_id: string, last_assistant_message: string): string =>
  JSON.stringify({ hook_event_name: "Stop", session_id, last_assistant_message })
