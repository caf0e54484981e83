/** `turnout-hook HOST`. Whatever happens, it exits 0 with JSON or nothing on stdout. */
import type * as HookBundle from "../router/hook/main.js"
import { loadBundle } from "./loadBundle.js"
import { type Input, readJson } from "./stdin.js"
import { writeOut } from "./stdout.js"
import { isNodeTooOld, isWorkingFolderGone } from "./surroundings.js"

const isDisabled = (): boolean => /^(1|true|yes|on)$/i.test(process.env.TURNOUT_DISABLE?.trim() ?? "")

/** Each kind of event runs other code, as does one with a tag or a report, so each gets a code cache of its own. */
const kindOf = (input: Input): string => {
  const event: Record<string, unknown> = input._tag === "Json" ? Object(input.value) : {}
  const isMarked = Object.values(event).some((text) => typeof text === "string" && /\[(pipeline|turnout):/.test(text))
  return `${/^[A-Za-z]{1,40}$/.exec(String(event.hook_event_name))?.[0] ?? "other"}${isMarked ? "-marked" : ""}`
}

const main = async (): Promise<void> => {
  const input = await readJson()
  if (isDisabled()) return
  if (isWorkingFolderGone()) process.chdir("/")
  await writeOut(
    await loadBundle<typeof HookBundle>("hook", kindOf(input)).respond({ args: process.argv.slice(2), input }),
  )
}

const leave = (): never => process.exit(0)
process.on("uncaughtException", leave)
// The installed script asks to be told, so that it can try the next Node.
if (isNodeTooOld()) process.exit(process.env.TURNOUT_OLD_NODE_EXIT ? 1 : 0)
main().then(leave, leave)
