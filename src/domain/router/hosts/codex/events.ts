import { type SessionId, sessionIdOf } from "../../pipeline/SessionId.js"
import type { Activity } from "../Activity.js"
import { editOf, patchedFiles } from "../edits.js"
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

/** A failed patch fires no event. */
export const readPatch = (raw: RawEvent): Activity | undefined =>
  textAt(raw, "tool_name") === "apply_patch" ? editOf(patchedFiles(textAt(raw, "tool_input", "command"))) : undefined

const request = "## My request for Codex:"

/** The prompt without the open, selected or mentioned files that Codex's extension and app put above it. */
export const asTyped = (prompt: string): string => {
  const hasContext = /^\s*# (?:Context from my IDE setup|Files mentioned by the user):/.test(prompt)
  const at = hasContext ? prompt.lastIndexOf(request) : -1
  return at < 0 ? prompt : prompt.slice(at + request.length).trimStart()
}
