import { type Cells, ParseError, type Parser, rowTooLong, type TableRow, tableLimits } from "./Table.js"

const mayNeedMending = /(?:^|[:,[])\s{0,80}(-?\d{16}|NaN)|,\s{0,80}[}\]]/
const tokens = /\\.|"|NaN|-?\d[\d.eE+-]*|,(?=\s{0,80}[}\]])/g

/**
 * `JSON.parse`, but an integer beyond 2^53 keeps its digits, as text, Python's `NaN` is null, and a comma may follow
 * the last item. Throws as it does.
 */
export const parseJson = (text: string): unknown => {
  if (!mayNeedMending.test(text)) return JSON.parse(text)
  let inString = false
  const mended = text.replace(tokens, (token) => {
    if (token === '"') inString = !inString
    if (inString) return token
    if (token === "NaN") return "null"
    if (token === ",") return ""
    return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token
  })
  return JSON.parse(mended)
}

const parseRecord = (text: string, line: number): TableRow | ParseError => {
  try {
    return { line, cells: parseJson(text) as Cells }
  } catch {
    // V8's own message quotes the text, which is the user's.
    return new ParseError("this row is not valid JSON. Look for a missing comma or quote", line)
  }
}

const [lineFeed, quote, backslash, openBrace, closeBrace, openBracket, closeBracket] = [...'\n"\\{}[]'].map((mark) =>
  mark.charCodeAt(0),
)

/**
 * Reads JSON Lines, a JSON array, or indented objects one after another. It only finds where each object ends, and
 * leaves the rest to `JSON.parse`. Comments and a Markdown fence between the objects are passed over.
 */
export const jsonParser = (): Parser<string, TableRow> => {
  let line = 1
  let inArray = false
  let inComment = false
  // The record that is open.
  let [held, firstLine, depth, inString, escaped] = ["", 1, 0, false, false]

  /** Moves to the next record's opening brace, or to the end of the piece. */
  const skipGap = (piece: string, from: number): number | ParseError => {
    for (let at = from; at < piece.length; at++) {
      const mark = piece.charAt(at)
      if (mark === "\n") [line, inComment] = [line + 1, false]
      else if (inComment) continue
      else if (mark === "{") return at
      else if ("/#`".includes(mark)) inComment = true
      else if (mark === (inArray ? "]" : "[")) inArray = !inArray
      else if (!/[\s,]/.test(mark)) return new ParseError('expected a JSON object, like {"column": "value"}', line)
    }
    return piece.length
  }

  /** Moves past the open record's closing brace, or to the end of the piece. */
  const skipRecord = (piece: string, from: number): number | ParseError => {
    for (let at = from; at < piece.length; at++) {
      const code = piece.charCodeAt(at)
      if (code === lineFeed) {
        if (inString)
          return new ParseError("the line ends inside a text: a quote is missing, or the row is cut short", line)
        line++
      } else if (escaped) escaped = false
      else if (code === quote) inString = !inString
      else if (inString) escaped = code === backslash
      else if (code === openBrace || code === openBracket) {
        if (++depth > tableLimits.nesting)
          return new ParseError(`this row nests over ${tableLimits.nesting} deep`, firstLine)
      } else if ((code === closeBrace || code === closeBracket) && --depth === 0) return at + 1
    }
    return piece.length
  }

  return {
    *push(piece) {
      for (let at = 0; at < piece.length; ) {
        const start = depth === 0 ? skipGap(piece, at) : at
        if (start instanceof ParseError) return yield start
        if (start === piece.length) return
        if (depth === 0) [held, firstLine] = ["", line]
        const end = skipRecord(piece, start)
        if (end instanceof ParseError) return yield end
        held += piece.slice(start, end)
        if (held.length > tableLimits.rowCharacters) return yield rowTooLong(firstLine)
        if (depth === 0) yield parseRecord(held, firstLine)
        at = end
      }
    },
    *end() {
      if (depth > 0) yield new ParseError("this row is never closed: the file may be cut short", firstLine)
      else if (inArray) yield new ParseError("the array is never closed: the file may be cut short", line)
    },
  }
}
