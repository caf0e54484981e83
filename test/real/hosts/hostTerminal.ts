import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { expect, onTestFinished, vi } from "vitest"
import type { Sandbox } from "../../support/sandbox.js"
import { drivers, type HostId } from "./drivers.js"
import { isolated, modelFor, type Script } from "./realHost.js"
import type { Call } from "./scriptedModel.js"

export const patiently = { timeout: 200_000, interval: 250 }

/** Opens a host's terminal interface in a tmux of its own, tall enough to show a whole turn. */
export const openTerminal = async (box: Sandbox, host: HostId, script: Script) => {
  const { terminal, allowAll, tools } = drivers[host]
  const calls: Array<Call> = []
  // A host also asks the model for titles and summaries. All but Codex offer it no shell then.
  const isAside = ({ all }: Call) =>
    host === "codex" ? all.includes("single-line task title") : !all.includes(`\n${tools.shell("").tool}\n`)
  const model = await modelFor(box, host, (call) =>
    isAside(call) ? "A summary" : script(call, calls.push(call) - 1, tools),
  )
  const tmux = async (...words: Array<string>) => {
    const options = { env: { ...model.env, LANG: "C.UTF-8" } }
    return (await box.exec("tmux", ["-u", "-f", "/dev/null", "-S", join(box.root, "tmux"), ...words], options)).stdout
  }
  onTestFinished(async () => {
    await tmux("kill-server")
    await model.close()
  })
  const command = isolated(model.socketPath, [...terminal.command, ...allowAll])
  await tmux("new-session", "-d", "-x", "120", "-y", "200", "sh", "-c", '"$@"; echo "exit $?"; cat', "-", ...command)

  /** The screen's words, without the line breaks and frames between them. */
  const screen = async () => (await tmux("capture-pane", "-p", "-S", "-")).replace(/[\s│┃]+/g, " ")
  const shows = (text: string) => vi.waitFor(async () => expect(await screen()).toContain(text), patiently)
  const press = (key: string) => tmux("send-keys", key)
  /** Waits until the screen has the text and has stood still for a while, as it does once no spinner turns. */
  const settles = async (text = "") => {
    await shows(text)
    for (let before = "", tries = 0; tries < 30 && before !== (await screen()); tries++) {
      before = await screen()
      await sleep(1500)
    }
  }
  await settles(terminal.ready)

  return {
    calls,
    screen,
    shows,
    settles,
    press,
    type: async (text: string) => {
      await tmux("set-buffer", text, ";", "paste-buffer", "-p")
      await shows(text.trim())
      // An Enter that comes at once is taken for part of a paste.
      await sleep(1000)
      await press("Enter")
    },
  }
}
