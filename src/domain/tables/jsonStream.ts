/** Streams the rows out of JSON of any size. @streamparser/json parses; this adds line numbers and limits. */
import { Tokenizer, TokenParser, TokenType } from "@streamparser/json"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import { jsonMender, parseJson } from "./json.js"
import { ParseError, type Parser, rowTooDeep, rowTooLong, tableLimits } from "./Table.js"

export interface JsonLayout {
  /** The keys that lead to the array of rows: none for a bare array. Undefined where rows follow one another. */
  readonly rowsAt: ReadonlyArray<string> | undefined
  /** Members of the outermost object to deliver too. */
  readonly members?: ReadonlyArray<string>
  /** Reads a row that has a line to itself. Default: `parseJson`. */
  readonly parseLine?: (text: string) => unknown
}

export interface JsonItem {
  /** The line that it starts on. */
  readonly line: number
  /** Undefined for a row. */
  readonly member?: string | undefined
  readonly value: unknown
  /** As it was written, for a row that has a line to itself. */
  readonly text?: string
}

/** A longer line is parsed in parts. */
const longestLine = 2 ** 20
const comment = /^(\/\/|#|```)/

/** It takes text whose lines end in `\n`. Lines of comment and a Markdown fence between the rows are passed over. */
export const jsonStream = ({ rowsAt, members = [], parseLine = parseJson }: JsonLayout): Parser<string, JsonItem> => {
  const rowDepth = rowsAt ? rowsAt.length + 1 : 0
  const paths = [["$", ...(rowsAt ? [...rowsAt, "*"] : [])].join("."), ...members.map((key) => `$.${key}`)]
  const [tokenizer, parser] = [new Tokenizer(), new TokenParser({ paths, keepStack: false, separator: "" })]
  const [mend, tryLine] = [jsonMender(), Option.liftThrowable(parseLine)]
  const found: Array<JsonItem> = []
  /** The arrays and objects that are open, outermost first. */
  const open: Array<{ readonly line: number; readonly isArray: boolean; readonly key: string }> = []
  let [held, line, startLine, rowLength, key] = ["", 1, 1, 0, ""]
  let [afterValue, afterComma] = [false, false]

  const inRows = (): boolean => (rowsAt ?? []).every((name, at) => open[at + 1]?.key === name)
  const betweenRows = (): boolean => open.length === rowDepth && (open.at(-1)?.isArray ?? true) && inRows()

  parser.onValue = ({ value, key, stack }) =>
    found.push({ line: startLine, member: stack.length === rowDepth ? undefined : String(key), value })

  tokenizer.onToken = (info) => {
    const { token } = info
    const closes = token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET
    const opens = token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET
    // A comma is passed on only once an item follows it. Between rows it may have gone with a row's whole line.
    if (token !== TokenType.COMMA && afterValue && open.length > 0 && !closes && (afterComma || betweenRows())) {
      parser.write({ token: TokenType.COMMA, value: "," })
    }
    afterComma = token === TokenType.COMMA
    if (afterComma) return
    if (token === TokenType.LEFT_BRACE && open.length === rowDepth && open.at(-1)?.isArray && !inRows()) {
      throw new ParseError(`has rows under both "${rowsAt?.at(-1)}" and "${open.at(-1)?.key}". Keep one list`, line)
    }
    if (afterValue && open.length === 0 && rowsAt?.length) {
      throw new ParseError(`expected the file to end, after the object that holds "${rowsAt.join(".")}"`, line)
    }
    if (token === TokenType.STRING) key = String(info.value)
    if (opens) open.push({ line, isArray: token === TokenType.LEFT_BRACKET, key })
    if (open.length > rowDepth + tableLimits.nesting) throw rowTooDeep(open[rowDepth]?.line ?? line)
    startLine = (closes ? open.pop()?.line : undefined) ?? line
    if (open.length <= rowDepth) rowLength = 0
    afterValue = !opens
    parser.write(info)
  }

  const write = (text: string): void => {
    rowLength += text.length
    tokenizer.write(mend(text))
  }

  /** A row with a line to itself, as in JSON Lines, goes to `JSON.parse`, which is six times as fast. */
  const readLine = (whole: string, isWhole: boolean): void => {
    const trimmed = isWhole && (open.length === 0 || betweenRows()) ? whole.trim() : ""
    const text = trimmed.endsWith(",") ? trimmed.slice(0, -1) : trimmed
    const value = text.startsWith("{") && text.endsWith("}") && betweenRows() ? tryLine(text) : Option.none()
    if (Option.isSome(value)) found.push({ line, value: value.value, text })
    else if (!comment.test(text)) write(`${whole}\n`)
    line++
  }

  let atLineStart = true
  const read = (piece: string): void => {
    const lines = (held + piece).split("\n")
    held = lines.pop() ?? ""
    for (const whole of lines) {
      readLine(whole, atLineStart)
      atLineStart = true
    }
    const cut = held.length > longestLine ? held.lastIndexOf(",") + 1 : 0
    if (cut > 0) write(held.slice(0, cut))
    ;[held, atLineStart] = [held.slice(cut), atLineStart && cut === 0]
    if (inRows() && rowLength + held.length > tableLimits.rowCharacters) throw rowTooLong(open[rowDepth]?.line ?? line)
  }

  const push = (piece: string, isLast: boolean): ReadonlyArray<JsonItem | ParseError> => {
    const endsOpen = isLast && !/[}\]]$/.test(held.trimEnd())
    const failure = Either.getLeft(Either.try(() => read(piece))).pipe(Option.getOrUndefined)
    if (failure instanceof ParseError) return [...found, failure]
    if (open.length > 0 && (failure ? endsOpen : isLast)) {
      const start = (open[rowDepth] ?? open.at(-1))?.line
      return [...found, new ParseError("what starts here is never closed: the file may be cut short", start)]
    }
    if (failure === undefined) return found.splice(0)
    // The library's own message quotes the text, which is the user's.
    const start = open[rowDepth]?.line ?? line
    const reach = start < line ? `, up to line ${line}` : ""
    return [...found, new ParseError(`is not valid JSON. Look for a missing comma or quote${reach}`, start)]
  }

  return { push: (piece) => push(piece, false), end: () => push("\n", true) }
}
