/** Counts the lines that an edit changed, from the forms in which hosts describe one. */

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
