import { type SessionId, sessionIdOf } from "../../pipeline/SessionId.js"
import type { EditedFile } from "../Activity.js"
import type { Hook } from "../Adapter.js"
import { changedLines, editOf, patchedFiles } from "../edits.js"
import { parseRow, type RawEvent, textAt, valueAt } from "../RawEvent.js"

/** What plan mode puts before a prompt. The first prompt in that mode gets a longer opening. */
const planOpening = /^\[\[PLAN\]\] (?:I want to create an implementation plan\..{0,1000}?\nMy request: )?/s

export const readPrompt: Hook["read"] = ({ prompt }) => ({
  _tag: "Prompt",
  prompt: prompt?.replace(planOpening, "") ?? "",
  planMode: planOpening.test(prompt ?? ""),
})

/** A fork's transcript has a note: `Forked from "title" (id) as "title (fork)" (id).` */
export const parentIn = (transcript: Iterable<string>, { session_id }: RawEvent): SessionId | undefined => {
  for (const line of transcript) {
    const note = line.includes('"infoType":"fork"') ? textAt(parseRow(line), "data", "message") : undefined
    const [parent, fork] = note?.match(/(?<=\()[\da-f-]{36}(?=\))/g) ?? []
    if (fork === session_id) return sessionIdOf(parent)
  }
  return undefined
}

/** The rows that a stop is read from. Others hold a tool's whole output, and are not worth parsing. */
const tellingRow =
  /"type":"(?:(?:user|assistant)\.message|subagent\.|session\.(?:mode_changed|task_complete))|"agentStop"/

/**
 * A stop's event has no reply, so the transcript is read back to the turn's prompt. The file lags behind the event, and
 * has caught up once it holds this stop's own row.
 */
export const readStop: Hook["read"] = (raw, transcript) => {
  if (raw.agent_id) return undefined
  const time = Date.parse(textAt(raw, "timestamp") ?? "")
  const finished = new Set<string | undefined>()
  let isEarly = true
  let isSubagentRunning = false
  let reply: string | undefined
  let mode: string | undefined
  for (const line of transcript) {
    const row = tellingRow.test(line) ? parseRow(line) : undefined
    const type = textAt(row, "type")
    const subagent = textAt(row, "agentId")
    if (type === "subagent.completed" || type === "subagent.failed") finished.add(subagent)
    if (type === "subagent.started") isSubagentRunning ||= !finished.has(subagent)
    if (subagent !== undefined) continue
    if (type === "hook.start") isEarly &&= valueAt(row, "data", "input", "timestamp") !== time
    if (type === "assistant.message") reply ??= textAt(row, "data", "content")
    if (type === "session.task_complete") reply ??= textAt(row, "data", "summary")
    if (type === "session.mode_changed") mode ??= textAt(row, "data", "newMode")
    if (type !== "user.message") continue
    mode ??= textAt(row, "data", "agentMode")
    break
  }
  const pending = isSubagentRunning ? "subagent" : undefined
  const findParent = (): SessionId | undefined => parentIn(transcript, raw)
  return { _tag: "Stop", reply: reply ?? "", planMode: mode === "plan", pending, isEarly, findParent }
}

/** Some models edit with `apply_patch`, whose input is the patch itself. */
const editedFiles = (input: unknown): ReadonlyArray<EditedFile> => {
  const path = textAt(input, "path")
  if (path === undefined) return patchedFiles(textAt(input) ?? textAt(input, "input"))
  const after = textAt(input, "new_str") ?? textAt(input, "file_text") ?? ""
  return [{ path, lines: changedLines(textAt(input, "old_str") ?? "", after) }]
}

/** A failed edit fires another event. A subagent has a session of its own, and its edits count for its parent's. */
export const readEdit: Hook["read"] = (raw) => {
  if (!/^(Edit|Write)$/.test(textAt(raw, "tool_name") ?? "")) return undefined
  const edit = editOf(editedFiles(valueAt(raw, "tool_input")))
  return edit && { ...edit, sessionId: sessionIdOf(textAt(raw, "parent_agent_id") ?? raw.session_id) }
}
