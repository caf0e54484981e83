/** Text that no person typed is known by its wrapper, never by a leading emoji or phrase. */

const opening = "[turnout pipeline]"
const closing = "[/turnout pipeline]"

/** Wraps what we tell the agent about a pipeline. Some hosts send a stop's reason back to us as a prompt. */
export const marked = (text: string): string => `${opening}\n${text.replaceAll(closing, " ")}\n${closing}`

const elements = [
  "task-notification",
  "system-reminder",
  "system_notification",
  "cross-session-message",
  "agent-message",
  "teammate-message",
  "local-command-[a-z]{1,20}",
  "command-(?:name|message|args)",
  "ide_(?:opened_file|selection|diagnostics)",
  "hook_prompt",
  "environment_context",
  "turn_aborted",
  "subagent_notification",
  "session_context",
  "hook_context",
]

const wrappers = new RegExp(
  `<(${elements.join("|")})(?=[\\s>])|\\[Request interrupted|\\[turnout pipeline\\]|\\[SYSTEM NOTIFICATION|Stop hook feedback:`,
  "g",
)

/** A host's own pointer, after the closing tag of a notification. */
const trailer = /\s{0,4}(?:Full transcript available at|Read the output file to retrieve the result):.*/y

/** What ends a wrapper. A bare heading has no end: all that follows it is the host's. */
const closerOf = ([wrapper, element]: RegExpExecArray): string | undefined => {
  if (element !== undefined) return `</${element}>`
  if (wrapper === opening) return closing
  return wrapper === "[Request interrupted" ? "]" : undefined
}

/**
 * Where a wrapper closes, past any of its own kind that it quotes; -1 where it never does. A kind found unbalanced is
 * added to `flat`, and closes at its first closer from then on, so no text is searched twice.
 */
const endOf = (text: string, { 0: wrapper, index }: RegExpExecArray, closer: string, flat: Set<string>): number => {
  const first = text.indexOf(closer, index)
  if (flat.has(closer)) return first
  let depth = 0
  for (let from = index, end = first; end >= 0; from = end + closer.length, end = text.indexOf(closer, from)) {
    depth += text.slice(from, end).split(wrapper).length - 2
    if (depth <= 0) return end
  }
  flat.add(closer)
  return first
}

/** Limits the searches for closers that aren't there, which keeps the whole scan linear. */
const mostUnclosedKinds = 32

/** What a person typed: the text less the blocks of a host and our own. Undefined where such blocks are all of it. */
export const typedPart = (text: string): string | undefined => {
  if (text.search(wrappers) < 0) return text
  const unclosed = new Set<string>()
  const flat = new Set<string>()
  let typed = ""
  let from = 0
  let isAtStart = true
  for (const match of text.matchAll(wrappers)) {
    if (match.index < from) continue
    const before = text.slice(from, match.index)
    isAtStart &&= before.trim() === ""
    const closer = closerOf(match)
    const isWorthSeeking = closer !== undefined && !unclosed.has(closer) && unclosed.size < mostUnclosedKinds
    const end = isWorthSeeking ? endOf(text, match, closer, flat) : -1
    if (closer === undefined || end < 0) {
      // In the middle of a person's text, a wrapper that never closes is only being talked about.
      if (isAtStart) return undefined
      if (closer !== undefined) unclosed.add(closer)
      continue
    }
    typed += before
    trailer.lastIndex = end + closer.length
    from = trailer.test(text) ? trailer.lastIndex : end + closer.length
  }
  return (typed + text.slice(from)).trim() || undefined
}
