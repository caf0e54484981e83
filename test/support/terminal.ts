import { join } from "node:path"
import { expect, onTestFinished } from "vitest"
import { cliPath, type Sandbox } from "./sandbox.js"

let opened = 0

/** Runs turnout in a real terminal of 80 by 24: a tmux of its own, which also tells what the screen shows. */
export const inTerminal = async (box: Sandbox, args: ReadonlyArray<string>) => {
  const socket = join(box.root, `tmux-${opened++}`)
  const tmux = async (...words: Array<string>) =>
    (await box.exec("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...words])).stdout
  onTestFinished(async () => void (await tmux("kill-server")))
  const script = `sh -c 'echo $$ > pid; exec "$@"' - "$@"; echo "exit $?"; cat`
  await tmux("new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", script, "-", process.execPath, cliPath, ...args)

  const screen = () => tmux("capture-pane", "-p", "-J")
  return {
    screen,
    /** Keys by tmux's names, such as `Enter` and `C-z`; any other word is typed. */
    press: (...keys: Array<string>) => tmux("send-keys", ...keys),
    paste: (text: string) => tmux("set-buffer", text, ";", "paste-buffer", "-p"),
    shows: async (text: string) => {
      await expect.poll(screen, { timeout: 25_000 }).toContain(text)
      return screen()
    },
    kill: () => process.kill(Number(box.read("pid")), "SIGKILL"),
  }
}
