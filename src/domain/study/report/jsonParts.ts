import { megabyte, ParseError, type Parser, tableLimits } from "../../tables/Table.js"

/** A member of `report.json`, as `"key": value`, or one of its rows. */
export interface Part {
  readonly kind: "member" | "row"
  readonly text: string
  /** The line that it starts on. */
  readonly line: number
}

const limits = { member: 256 * megabyte, row: tableLimits.rowCharacters }

const lineFeed = 0x0a
const space = 0x20
const quote = 0x22
const comma = 0x2c
const openBracket = 0x5b
const backslash = 0x5c
const closeBracket = 0x5d
const openBrace = 0x7b
const closeBrace = 0x7d

/** Inside a value, all up to the next bracket, line end or awkward string. It is passed over far faster than by a loop. */
const plainRun = /(?:"[^"\\]*"|[^"[\]{}\n]+)*/y

const notAReport = "is not a study's report.json"

/**
 * Cuts a report into parts that `JSON.parse` can take one at a time, however it is indented and in whatever order
 * its members come. It only follows quotes and brackets, and checks no part's syntax.
 */
export const partsParser = (): Parser<string, Part> => {
  let stage: "before" | Part["kind"] | "after" = "before"
  let line = 1
  let hasRows = false
  // The part that is open.
  let [held, firstLine, depth, inString, skipped] = ["", 1, 0, false, 0]

  /** Moves to the next comma or closing bracket outside every value, or into an array that opens there. */
  const skipValue = (piece: string, from: number): number => {
    let at = from + skipped
    let level = depth
    let quoted = inString
    for (; at < piece.length; at++) {
      if (level > 0 && !quoted) {
        plainRun.lastIndex = at
        plainRun.test(piece)
        at = plainRun.lastIndex
        if (at === piece.length) break
      }
      const code = piece.charCodeAt(at)
      if (quoted) {
        if (code === quote) quoted = false
        else if (code === backslash) at++
      } else if (code === quote) quoted = true
      else if (code === lineFeed) line++
      else if (level === 0 && (code === comma || code === openBracket || code === closeBracket || code === closeBrace))
        break
      else if (code === openBrace || code === openBracket) level++
      else if (code === closeBrace || code === closeBracket) level--
    }
    ;[depth, inString, skipped] = [level, quoted, Math.max(0, at - piece.length)]
    return Math.min(at, piece.length)
  }

  const skipSpace = (piece: string, from: number): number => {
    let at = from
    for (; piece.charCodeAt(at) <= space; at++) line += Number(piece.charCodeAt(at) === lineFeed)
    firstLine = line
    return at
  }

  return {
    *push(piece) {
      for (let at = 0; at < piece.length; at++) {
        const start = held === "" ? skipSpace(piece, at) : at
        if (start === piece.length) return
        if (stage === "after" || (stage === "before" && piece[start] !== "{"))
          return yield new ParseError(notAReport, line)
        if (stage === "before") {
          ;[stage, at] = ["member", start]
          continue
        }
        at = skipValue(piece, start)
        held += piece.slice(start, at)
        if (held.length > limits[stage] || depth > tableLimits.nesting) {
          return yield new ParseError(
            `is over ${limits[stage] / megabyte} MB, or nests over ${tableLimits.nesting} deep`,
            firstLine,
          )
        }
        const mark = piece[at]
        if (mark === undefined) return
        if (mark !== "[") {
          if (held !== "") yield { kind: stage, text: held.trimEnd(), line: firstLine }
          held = ""
          if (mark !== ",") stage = stage === "row" ? "member" : "after"
        } else if (stage === "member" && /^"rows"\s*:\s*$/.test(held)) [stage, held, hasRows] = ["row", "", true]
        else [held, depth] = [`${held}[`, 1]
      }
    },
    *end() {
      if (stage === "before") yield new ParseError("is empty")
      else if (stage !== "after") yield new ParseError("is never closed: the file may be cut short", line)
      else if (!hasRows) yield new ParseError(`${notAReport}: it has no rows`)
    },
  }
}
