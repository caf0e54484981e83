/** What editors let people add to JSON. turnout reads all of it, but a host loads no hook from a file that it can't parse. */
import { visit } from "jsonc-parser"
import { withoutMark } from "../../base/files/decodeText.js"

export type JsonExtra = "byte-order mark" | "comment" | "trailing comma"

interface Found {
  readonly extra: JsonExtra
  readonly line: number
}

/** The extras in a text that is otherwise valid JSON, in their order. */
export const extrasIn = (text: string): ReadonlyArray<Found> => {
  const body = withoutMark(text)
  const found: Array<Found> = body === text ? [] : [{ extra: "byte-order mark", line: 1 }]
  let separatorLine = 0
  visit(
    body,
    {
      onComment: (_offset, _length, line) => found.push({ extra: "comment", line: line + 1 }),
      onSeparator: (_character, _offset, _length, line) => {
        separatorLine = line
      },
      // The parser objects at the bracket after the comma.
      onError: () => found.push({ extra: "trailing comma", line: separatorLine + 1 }),
    },
    { allowEmptyContent: true },
  )
  return found
}
