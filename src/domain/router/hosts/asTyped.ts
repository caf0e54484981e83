/** Undoes what the hosts do to a prompt between the keyboard and the hook or the transcript. */
import { withoutTags } from "../routing/tag.js"

/** Gemini CLI puts the contents of `@file` mentions after the prompt. */
export const withoutAttachments = (prompt: string): string =>
  prompt.split("--- Content from referenced files ---", 1)[0] ?? ""

const request = "## My request for Codex:"

/** Codex's extension and app put the open, selected or mentioned files above it. */
const withoutEditorContext = (prompt: string): string => {
  const hasContext = /^\s*# (?:Context from my IDE setup|Files mentioned by the user):/.test(prompt)
  const at = hasContext ? prompt.lastIndexOf(request) : -1
  return at < 0 ? prompt : prompt.slice(at + request.length).trimStart()
}

const pasteMark = /<\/?pasted_content id="\w{1,16}">/

/**
 * Claude Code wraps a long paste. Beside typed words it is a quote, so a tag in it is data. On its own it is
 * a prompt that was written elsewhere.
 */
const withoutPasteMarks = (prompt: string): string => {
  const parts = prompt.split(pasteMark)
  if (parts.length === 1) return prompt
  const isPasted = (index: number): boolean => index % 2 === 1
  const hasTypedWords = parts.some((part, index) => !isPasted(index) && part.trim() !== "")
  return parts
    .map((part, index) => (isPasted(index) && hasTypedWords ? withoutTags(part) : part))
    .join("")
    .trim()
}

export const asTyped = (prompt: string): string => withoutPasteMarks(withoutEditorContext(withoutAttachments(prompt)))
