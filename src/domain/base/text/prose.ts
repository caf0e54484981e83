/** Tells a writer's own words from what they pasted or quoted. Every pass here is linear in the text. */

const fenceLine = /^[ \t]*(`{3,}(?!`)(?=[^`]*$)|~{3,})(.*)$/s
const fenceAfterWords = /[^`](`{3,})[\w+-]{0,20}\r?$/
const diffHeader = /^(?:diff --git |@@ -\d|--- [a/]|\+\+\+ [b/])/
const diffLine = /^(?:[-+ \\]|@@|diff |index |\r?$)/
const headlessDiffLine = /^(?:\+(?!1\b)|-\[)/
const quotedLine = /^[ \t]*[>＞]/
const indentedLine = /^(?: {4}|\t)/

/** The fence that is open after a line, given the one that was open before it. */
export const fenceAfter = (open: string | undefined, line: string): string | undefined => {
  if (!line.includes("```") && !line.includes("~~~")) return open
  const [, fence, rest] = fenceLine.exec(line) ?? []
  if (open !== undefined) return fence?.startsWith(open) && !rest?.trim() ? undefined : open
  if (quotedLine.test(line)) return undefined
  // People open a block at the end of a sentence too: "it prints ```".
  return fence ?? (line.split(/`{3,}/, 3).length === 2 ? fenceAfterWords.exec(line.slice(-32))?.[1] : undefined)
}

const withoutBlocks = (text: string): string => {
  let fence: string | undefined
  let inDiff = false
  let mayIndent = false
  const ownPart = (line: string): string => {
    const wasFenced = fence !== undefined
    fence = fenceAfter(fence, line)
    if (wasFenced) return ""
    if (fence !== undefined) return line.slice(0, line.indexOf(fence))
    inDiff = diffHeader.test(line) || (inDiff && diffLine.test(line))
    const isIndentedCode = mayIndent && indentedLine.test(line)
    mayIndent = isIndentedCode || line.trim() === ""
    return inDiff || isIndentedCode || headlessDiffLine.test(line) || quotedLine.test(line) ? "" : line
  }
  return text.trimStart().split("\n").map(ownPart).join("\n")
}

const closers: Readonly<Record<string, string>> = {
  "<!--": "-->",
  "<code>": "</code>",
  "<pre>": "</pre>",
  "<blockquote>": "</blockquote>",
  "“": "”",
  "‘": "’",
  "「": "」",
  "『": "』",
  "«": "»",
  "＂": "＂",
}
const isWordCharacter = (character: string | undefined): boolean => /\w/.test(character ?? "")

const withoutSpans = (text: string): string => {
  const opener = /<!--|<(?:code|pre|blockquote)>|`{1,3}|["“‘「『«＂]|(?<!\w)'/g
  // The next place of each closer, so that 50,000 unclosed openers search once and not 50,000 times.
  const found = new Map<string, number>()
  const next = (mark: string, from: number): number => {
    let at = found.get(mark) ?? -1
    if (at < from) {
      at = text.indexOf(mark, from)
      while (mark === "'" && at >= 0 && isWordCharacter(text[at + 1])) at = text.indexOf(mark, at + 1)
      at = at < 0 ? text.length : at
      found.set(mark, at)
    }
    return at
  }

  const kept: Array<string> = []
  let from = 0
  for (let match = opener.exec(text); match !== null; match = opener.exec(text)) {
    const [mark] = match
    const closer = closers[mark] ?? mark
    const end = next(closer, opener.lastIndex)
    const isInchMark = mark === '"' && isWordCharacter(text[match.index - 1])
    const limit = next(mark === "'" || mark === "`" ? "\n" : "\n\n", opener.lastIndex)
    const isClosed = mark.startsWith("<") ? mark === "<!--" || end < text.length : !isInchMark && end < limit
    if (!isClosed) continue
    kept.push(text.slice(from, match.index))
    from = end + closer.length
    opener.lastIndex = from
  }
  return [...kept, text.slice(from)].join(" ")
}

/** The text less its code, diffs, quotes and HTML comments. An unclosed fence or comment runs to the end. */
export const prose = (text: string): string => withoutSpans(withoutBlocks(text))
