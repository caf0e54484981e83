/** A child process that leads a group of its own, so that all which it starts can be ended with it. */
import type { ChildProcess } from "node:child_process"

export interface ProcessGroup<Child> {
  readonly child: Child
  readonly endGroup: () => void
}

/**
 * `start` spawns the child with the options that it is given. The group is also ended when the child exits, since what
 * that left running would hold its pipes open, and when the terminal closes, which a group of its own doesn't hear.
 */
export const startGroup = <Child extends ChildProcess>(
  signal: NodeJS.Signals,
  start: (options: { readonly detached: true }) => Child,
): ProcessGroup<Child> => {
  let running: ChildProcess | undefined
  const endGroup = (): void => {
    try {
      if (running?.pid !== undefined) process.kill(-running.pid, signal)
    } catch {
      // Windows has no groups.
      running?.kill(signal)
    }
  }
  const onHangUp = (): void => {
    endGroup()
    process.kill(process.pid, "SIGHUP")
  }
  const onEnd = (): void => {
    endGroup()
    // From here on its id may be another process's.
    running = undefined
    process.off("SIGHUP", onHangUp)
  }

  process.once("SIGHUP", onHangUp)
  const child = start({ detached: true })
  running = child.once("exit", onEnd).once("error", onEnd)
  return { child, endGroup }
}
