/** `turnout-hook HOST`. Whatever happens, it exits 0 with JSON or nothing on stdout. */
import type * as HookBundle from "../router/hook/main.js"
import { loadBundle } from "./loadBundle.js"
import { type Input, readJson } from "./stdin.js"
import { writeOut } from "./stdout.js"
import { isNodeTooOld, isWorkingFolderGone } from "./surroundings.js"

const isDisabled = (): boolean => /^(1|true|yes|on)$/i.test(process.env.TURNOUT_DISABLE?.trim() ?? "")

/** Each host and kind of event runs other code, so each gets a code cache of its own. */
const useOf = (host: string | undefined, input: Input): string => {
  const event: unknown = input._tag === "Json" ? Object(input.value).hook_event_name : undefined
  return /^[A-Za-z-]{1,60}$/.exec(`${host}-${String(event)}`)?.[0] ?? "other"
}

/** Saying nothing, giving a brief and saying something else each run other code too. */
const outcomeOf = (output: string): number => (output === "" ? 0 : output.includes("[turnout pipeline]") ? 1 : 2)

const main = async (): Promise<void> => {
  const input = await readJson()
  if (isDisabled()) return
  if (isWorkingFolderGone()) process.chdir("/")
  const args = process.argv.slice(2)
  let output = ""
  const { respond } = loadBundle<typeof HookBundle>("hook", useOf(args[0], input), () => outcomeOf(output))
  output = await respond({ args, input })
  await writeOut(output)
}

const leave = (): never => process.exit(0)
process.on("uncaughtException", leave)
// The installed script asks to be told, so that it can try the next Node.
if (isNodeTooOld()) process.exit(process.env.TURNOUT_OLD_NODE_EXIT ? 1 : 0)
main().then(leave, leave)
