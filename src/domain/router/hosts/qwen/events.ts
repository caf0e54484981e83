import { type SessionId, sessionIdOf } from "../../pipeline/SessionId.js"
import type { Stop } from "../Activity.js"
import type { Hook } from "../Adapter.js"
import { sessionStart, withoutMentionedFiles } from "../commonHooks.js"
import { editOf, filesWithDiffStat } from "../edits.js"
import { listAt, parseRow, type RawEvent, textAt, valueAt } from "../RawEvent.js"

/** A fork starts as a copy of its parent's rows, each of which names that parent. */
const parentIn = (transcript: Iterable<string>): SessionId | undefined => {
  for (const line of transcript)
    if (line.includes('"type":"assistant"')) return sessionIdOf(textAt(parseRow(line), "forkedFrom", "sessionId"))
  return undefined
}

/** `/branch` starts a fork under a source of its own, and `--fork-session` as a resume. */
export const readStart: Hook["read"] = (raw, transcript) =>
  raw.source === "branch" || raw.source === "resume"
    ? { _tag: "Context", change: "resumed", parentId: parentIn(transcript) }
    : sessionStart.read(raw, transcript)

/**
 * The event also fires, with an empty prompt, after each tool. `submitted_prompt` has a slash command as it was typed,
 * where `prompt` has what it expands to. But it lacks a long paste, and is often absent.
 */
export const readPrompt: Hook["read"] = (raw) => {
  const submitted = textAt(raw, "submitted_prompt")
  const prompt = submitted?.startsWith("/") ? submitted : withoutMentionedFiles(raw.prompt ?? "")
  return prompt.trim() === "" ? undefined : { _tag: "Prompt", prompt }
}

/** Only subagents are listed as background tasks. */
const pendingAt = (raw: RawEvent): Stop["pending"] => {
  if (listAt(raw, "background_tasks").some((task) => textAt(task, "status") === "running")) return "subagent"
  return listAt(raw, "crons").some((cron) => valueAt(cron, "enabled") !== false) ? "wake-up" : undefined
}

export const readStop: Hook["read"] = (raw) => ({
  _tag: "Stop",
  reply: raw.last_assistant_message ?? "",
  pending: pendingAt(raw),
})

export const editingTools = /^(write_file|edit|notebook_edit)$/

/** A failed edit fires another event. */
export const readEdit: Hook["read"] = (raw) =>
  editingTools.test(textAt(raw, "tool_name") ?? "") ? editOf(filesWithDiffStat(raw)) : undefined
