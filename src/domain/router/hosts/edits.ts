/** Counts the lines that an edit changed, from the forms in which hosts describe one. */
import type { Activity, EditedFile } from "./Activity.js"
import { numberAt, type RawEvent, textAt, valueAt } from "./RawEvent.js"

const linesOf = (text: string): ReadonlyArray<string> => (text === "" ? [] : text.replace(/\n$/, "").split("\n"))

/** How many lines only one of two texts has. A line that merely moved is not counted. */
export const changedLines = (before: string, after: string): number => {
  const surplus = new Map<string, number>()
  for (const line of linesOf(before)) surplus.set(line, (surplus.get(line) ?? 0) - 1)
  for (const line of linesOf(after)) surplus.set(line, (surplus.get(line) ?? 0) + 1)
  return [...surplus.values()].reduce((sum, count) => sum + Math.abs(count), 0)
}

/** Whether a line in a patch's hunk adds or removes one. */
export const isChange = (line: unknown): boolean => typeof line === "string" && /^[+-]/.test(line)

/** Undefined where no file was edited. */
export const editOf = (files: ReadonlyArray<EditedFile>): Activity | undefined =>
  files.length === 0 ? undefined : { _tag: "Edit", files }

const fileHeading = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/

/** The files in the text of an `apply_patch`. A moved file is given under both names. */
export const patchedFiles = (patch: string | undefined): ReadonlyArray<EditedFile> => {
  const files: Array<{ readonly path: string; lines: number }> = []
  for (const line of patch?.split("\n") ?? []) {
    const path = fileHeading.exec(line)?.[1]?.trim()
    const file = files.at(-1)
    if (path) files.push({ path, lines: 0 })
    else if (file && isChange(line)) file.lines++
  }
  return files
}

/** The file of a tool whose result has a `diffStat`. */
export const filesWithDiffStat = (raw: RawEvent): ReadonlyArray<EditedFile> => {
  const shown = valueAt(raw, "tool_response", "returnDisplay")
  const path = textAt(shown, "filePath") ?? textAt(raw, "tool_input", "file_path")
  const lines = numberAt(shown, "diffStat", "model_added_lines") + numberAt(shown, "diffStat", "model_removed_lines")
  return path ? [{ path, lines }] : []
}
