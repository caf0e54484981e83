import { type SessionId, sessionIdOf } from "../../pipeline/SessionId.js"
import { withoutTags } from "../../routing/tag.js"
import type { Activity, Stop } from "../Activity.js"
import { changedLines, isChange } from "../edits.js"
import { listAt, parseRow, type RawEvent, textAt } from "../RawEvent.js"

const isRunningSubagent = (task: unknown): boolean =>
  textAt(task, "type") === "subagent" && !/^(completed|failed|killed|stopped)$/.test(textAt(task, "status") ?? "")

export const pendingAt = (raw: RawEvent): Stop["pending"] => {
  if (listAt(raw, "background_tasks").some(isRunningSubagent)) return "subagent"
  return listAt(raw, "session_crons").length > 0 ? "wake-up" : undefined
}

/** The latest other session that gave one of the transcript's replies: a fork starts as a copy of its parent's rows. */
export const parentIn = (transcript: Iterable<string>, { session_id }: RawEvent): SessionId | undefined => {
  for (const line of transcript) {
    const row = /"(forkedFrom|requestSessionId)"/.test(line) ? parseRow(line) : undefined
    const author = textAt(row, "forkedFrom", "sessionId") ?? textAt(row, "requestSessionId")
    if (author !== undefined && author !== session_id) return sessionIdOf(author)
  }
  return undefined
}

export const editingTools: ReadonlyArray<string> = ["Edit", "Write", "NotebookEdit"]

/** A failed edit fires another event. A new file and a notebook come with no patch, so their texts are compared. */
export const readEdit = (raw: RawEvent): Activity | undefined => {
  const input = (field: string): string | undefined => textAt(raw, "tool_input", field)
  const result = (field: string): string | undefined => textAt(raw, "tool_response", field)
  const path = input("file_path") ?? input("notebook_path")
  if (!path || result("error") || !editingTools.includes(textAt(raw, "tool_name") ?? "")) return undefined
  const patched = listAt(raw, "tool_response", "structuredPatch").flatMap((hunk) => listAt(hunk, "lines"))
  const lines =
    patched.filter(isChange).length ||
    changedLines(
      input("old_string") ?? result("old_source") ?? result("originalFile") ?? "",
      input("new_string") ?? input("new_source") ?? input("content") ?? "",
    )
  return { _tag: "Edit", files: [{ path, lines }] }
}

const pasteMark = /<\/?pasted_content id="\w{1,16}">/

/**
 * The prompt without the marks that Claude Code puts around a long paste. Beside typed words a paste is a quote, so a
 * tag in it is dropped. On its own it is a prompt that was written elsewhere.
 */
export const asTyped = (prompt: string): string => {
  const parts = prompt.split(pasteMark)
  if (parts.length === 1) return prompt
  const isPasted = (index: number): boolean => index % 2 === 1
  const hasTypedWords = parts.some((part, index) => !isPasted(index) && part.trim() !== "")
  return parts
    .map((part, index) => (isPasted(index) && hasTypedWords ? withoutTags(part) : part))
    .join("")
    .trim()
}
