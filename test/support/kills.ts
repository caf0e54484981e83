import { join } from "node:path"
import { type Exit, type Sandbox, sandbox } from "./sandbox.js"

export interface Killing {
  readonly prepare: (box: Sandbox) => unknown
  /** Runs the command, with `env` added to its environment. */
  readonly run: (box: Sandbox, env: Record<string, string>) => Promise<Exit>
  /** Asserts that nothing was lost, and that the next run works. */
  readonly check: (box: Sandbox) => unknown
}

/** Kills a command at its first write, then in a fresh sandbox at its second, and so on. Gives how many there were. */
export const killAtEveryWrite = async ({ prepare, run, check }: Killing) => {
  const NODE_OPTIONS = `--require ${JSON.stringify(join(import.meta.dirname, "killAtWrite.cjs"))}`
  for (let write = 1; ; write++) {
    const box = sandbox()
    await prepare(box)
    const { code } = await run(box, { NODE_OPTIONS, KILL_AT: String(write), KILL_UNDER: box.root })
    await check(box)
    if (code !== null) return write - 1
  }
}
