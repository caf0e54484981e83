/** `turnout-hook claude|codex|gemini`. Whatever happens, it exits 0 with one JSON object or nothing on stdout. */
import { hostNamed, hosts } from "../../domain/router/hosts/Host.js"
import type * as HookBundle from "../router/hook/main.js"
import { settleIdleStop } from "./idleStop.js"
import { loadBundle } from "./loadBundle.js"
import { readJson } from "./stdin.js"
import { writeOut } from "./stdout.js"

const isDisabled = (): boolean => /^(1|true|yes|on)$/i.test(process.env.TURNOUT_DISABLE?.trim() ?? "")

const main = async (): Promise<void> => {
  const input = await readJson()
  if (isDisabled()) return
  const host = hostNamed(process.argv[2])
  const event = input._tag === "Json" ? Object(input.value) : {}
  if (host !== undefined && settleIdleStop(host, event)) return
  const use = host !== undefined && event.hook_event_name === hosts[host].events.prompt ? "prompt" : "other"
  await writeOut(await loadBundle<typeof HookBundle>("hook", use).respond({ host, input, origin: process.argv[3] }))
}

const leave = (): never => process.exit(0)
process.on("uncaughtException", leave)
main().then(leave, leave)
