import type { EditedFile } from "../Activity.js"
import { changedLines, patchedFiles } from "../edits.js"
import { numberAt, type RawEvent, textAt } from "../RawEvent.js"

/** `opencode run` puts an argument that has spaces in double quotes, and escapes those inside it. */
export const asTyped = (prompt: string): string => {
  const inside = prompt.slice(1, -1)
  return prompt === `"${inside}"` && !/(?<!\\)"/.test(inside) ? inside.replaceAll('\\"', '"') : prompt
}

/** An `edit` comes with its count of lines, a `write` with both texts, and an `apply_patch` with the patch. */
export const editedFiles = (raw: RawEvent): ReadonlyArray<EditedFile> => {
  const path = textAt(raw, "tool_input", "filePath")
  if (path === undefined) return patchedFiles(textAt(raw, "tool_input", "patchText"))
  const [before, after] = [textAt(raw, "old_content"), textAt(raw, "tool_input", "content")]
  return [{ path, lines: numberAt(raw, "changed_lines") || changedLines(before ?? "", after ?? "") }]
}
