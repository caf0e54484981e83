import Papa from "papaparse"
import { lineBreaksIn } from "../base/files/decodeText.js"
import { findHeader, type GridRow, type Header, headerSearchRows, likeliest, recordReader } from "./grid.js"
import { type Grid, maySwallowRows, withStrayQuotesKept } from "./strayQuotes.js"
import { ParseError, type Parser, rowTooLong, type TableRow, tableLimits, type Wanted } from "./Table.js"

const separators = [",", "\t", ";", "|", "，"]
/** For a file of one column, whose commas are text. */
const noSeparator = "\u001f"
/** Enough text to hold the header and whatever stands above it. */
const sampleLength = 65_536

interface Split {
  readonly rows: ReadonlyArray<GridRow & { readonly misquoted: boolean }>
  /** The text of the row that is still open, and the line that it starts on. */
  readonly rest: string
  readonly line: number
}

/** Papa Parse takes a quote for text unless it opens its cell, so the spaces of `a, "b"` are taken out first. */
const unpadded = (text: string, delimiter: string): string =>
  text.includes(`${delimiter} `) && text.includes(' "')
    ? text.replace(new RegExp(`(?<=^|[\\n${delimiter}]) *("[^"]*(?:""[^"]*){0,100000}"?)`, "g"), "$1")
    : text

const split = (raw: string, grid: Grid, from: { line: number; isLast: boolean; rows?: number }): Split => {
  const { separator: delimiter } = grid
  const text = withStrayQuotesKept(unpadded(raw, delimiter), grid, from.isLast)
  const parser = new Papa.Parser({ delimiter, newline: "\n", preview: from.rows ?? 0 })
  const { data, errors, meta }: Papa.ParseResult<Array<string>> = parser.parse(text, 0, !from.isLast)
  const misquoted = new Set(errors.map(({ row }) => row))
  let line = from.line
  const rows = data.map((texts, index) => {
    const row = { line, texts, misquoted: misquoted.has(index) }
    line += texts.reduce((sum, cell) => sum + lineBreaksIn(cell), 1)
    return row
  })
  return { rows, rest: text.slice(meta.cursor), line }
}

interface Layout {
  readonly separator: string
  readonly header: Header | undefined
}

/** The separator is the one under which a header appears: the rows themselves are prose, full of commas. */
const findLayout = (sample: string, wanted: Wanted): Layout => {
  const under = (separator: string): Layout => {
    const { rows } = split(sample, { separator, width: undefined }, { line: 1, isLast: true, rows: headerSearchRows })
    return { separator, header: findHeader(rows, wanted) }
  }
  const best = likeliest(separators.map(under))
  return best?.header === undefined || best.header.texts.length === 1 ? under(noSeparator) : best
}

interface Body extends Grid {
  readonly read: (row: Split["rows"][number]) => TableRow | ParseError | undefined
}

const bodyOf = (sample: string, wanted: Wanted): Body | ParseError | undefined => {
  const { separator, header } = findLayout(sample, wanted)
  if (header === undefined) return undefined
  const record = recordReader(header, wanted)
  if (record instanceof ParseError) return record
  const width = header.texts.findLastIndex((text) => text.trim() !== "") + 1
  const read: Body["read"] = (row) => {
    if (row.line <= header.line) return undefined
    if (row.misquoted)
      return new ParseError('a quoted cell is not closed. Inside quotes, write a quote as ""', row.line)
    if (row.texts.reduce((sum, text) => sum + text.length, 0) > tableLimits.rowCharacters) return rowTooLong(row.line)
    if (separator === "\t" && row.texts.some(maySwallowRows)) {
      const problem =
        "a quote here opens a cell that runs over what look like rows. Take it out, or save the file as CSV"
      return new ParseError(problem, row.line)
    }
    return row.texts.slice(width).some((text) => text.trim() !== "")
      ? new ParseError(
          `has more cells than the header's ${width}. Put quotes round a cell that holds the separator`,
          row.line,
        )
      : record(row)
  }
  return { separator, width: header.texts.length, read }
}

/** Reads CSV and TSV with any usual separator, from text whose lines end in `\n`. */
export const csvParser = (wanted: Wanted): Parser<string, TableRow> => {
  let body: Body | ParseError | undefined
  let [held, line, awaited] = ["", 1, sampleLength]

  function* drain(isLast: boolean): Iterable<TableRow | ParseError> {
    if (isLast) held += "\n"
    body ??= bodyOf(held, wanted)
    if (body instanceof ParseError) return yield body
    if (body === undefined) {
      if (/[^\s,;|"]/.test(held)) yield new ParseError(`has no header in its first ${headerSearchRows} rows`)
    } else {
      const done = split(held, body, { line, isLast })
      ;[held, line] = [done.rest, done.line]
      yield* done.rows.map(body.read).filter((row) => row !== undefined)
    }
    if (held.length > tableLimits.rowCharacters) yield rowTooLong(line)
    // An open row is parsed again from its start, so waiting until it has doubled keeps the time linear.
    awaited = held.length * 2
  }

  return {
    push: (piece) => {
      held += piece
      return held.length < awaited ? [] : drain(false)
    },
    end: () => drain(true),
  }
}
