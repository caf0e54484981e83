/**
 * Most stops have no pipeline running and no report in them. All that they need is the reply kept for the next
 * prompt, which takes less time than starting Effect's runtime. In any doubt the controller gets the stop.
 */
import * as fs from "node:fs"
import { storedFormat } from "../../domain/base/version.js"
import { type HostId, hosts } from "../../domain/router/hosts/Host.js"
import { turnClosedBy } from "../../domain/router/pipeline/previousTurn.js"
import { sessionIdOf } from "../../domain/router/pipeline/SessionId.js"
import { replaceFile } from "../../layers/base/replaceFile.js"
import { foldersIn } from "../../layers/router/folders.js"
import { stateFile, turnFile } from "../../layers/router/pipeline/sessionFiles.js"

type Fields = Readonly<Record<string, unknown>>

/** Throws where the file is damaged or of another format. */
const readFields = (file: string): Fields | undefined => {
  if (!fs.existsSync(file)) return undefined
  const fields: Fields = JSON.parse(fs.readFileSync(file, "utf8"))
  if (fields.format !== storedFormat) throw new RangeError("format")
  return fields
}

const isAtRest = (session: Fields | undefined): boolean =>
  session === undefined ||
  (session.plan === "none" && ["IDLE", "COMPLETE", "CANCELLED"].includes(String(Object(session.state).status)))

/** Whether the event was such a stop, and is now dealt with. */
export const settleIdleStop = (host: HostId, event: Fields): boolean => {
  const { events, replyField } = hosts[host]
  const id = sessionIdOf(event.session_id)
  const reply = event[replyField]
  if (event.hook_event_name !== events.stop || id === undefined || typeof reply !== "string") return false
  if (event.permission_mode === "plan" || /turnout[\s*_`]*[:：]/i.test(reply)) return false
  try {
    const home = foldersIn(process.env).turnout
    if (!isAtRest(readFields(stateFile(home, id)))) return false
    const { user_message = "", assistant_message = "" } = readFields(turnFile(home, id)) ?? {}
    const turn = turnClosedBy(
      { user_message: String(user_message), assistant_message: String(assistant_message) },
      reply,
    )
    replaceFile(turnFile(home, id), `${JSON.stringify({ format: storedFormat, ...turn })}\n`)
    return true
  } catch {
    return false
  }
}
