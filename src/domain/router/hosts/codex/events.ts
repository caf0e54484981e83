import { type SessionId, sessionIdOf } from "../../pipeline/SessionId.js"
import type { Activity } from "../Activity.js"
import { isChange } from "../edits.js"
import { parseRow, type RawEvent, textAt } from "../RawEvent.js"

/** Inside a message's text the quotes would be escaped, so nothing that a user typed matches. */
const modeField = '"collaboration_mode_kind":'

/** Whether the latest turn is in plan mode. Codex's events say `default` then too, and only its transcript tells. */
export const isPlanning = (transcript: Iterable<string>): boolean => {
  for (const line of transcript) if (line.includes(modeField)) return line.includes(`${modeField}"plan"`)
  return false
}

/** The session that a fork's own heading names. Headings that it copied name earlier ones. */
export const parentIn = (transcript: Iterable<string>, { session_id }: RawEvent): SessionId | undefined => {
  for (const line of transcript) {
    const row = line.includes('"forked_from_id"') ? parseRow(line) : undefined
    if (textAt(row, "payload", "id") === session_id) return sessionIdOf(textAt(row, "payload", "forked_from_id"))
  }
  return undefined
}

const fileHeading = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/

/** The files of an `apply_patch`. A moved file is given under both names. A failed patch fires no event. */
export const readPatch = (raw: RawEvent): Activity | undefined => {
  if (textAt(raw, "tool_name") !== "apply_patch") return undefined
  const files: Array<{ readonly path: string; lines: number }> = []
  for (const line of textAt(raw, "tool_input", "command")?.split("\n") ?? []) {
    const path = fileHeading.exec(line)?.[1]?.trim()
    const file = files.at(-1)
    if (path) files.push({ path, lines: 0 })
    else if (file && isChange(line)) file.lines++
  }
  return files.length === 0 ? undefined : { _tag: "Edit", files }
}
