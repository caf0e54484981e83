import { withoutTags } from "../../routing/tag.js"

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
