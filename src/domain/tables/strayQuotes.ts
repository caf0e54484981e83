/**
 * Many tools write TSV with no quoting at all, and people type CSV so. A cell of theirs that opens with a quote would
 * swallow every row up to the next quote, so such a cell is put in proper quotes before the file is parsed.
 */

export interface Grid {
  readonly separator: string
  /** The header's number of cells. Undefined while the header is still sought. */
  readonly width: number | undefined
}

/** An open quote with more text than this behind it is judged without waiting for its end. */
const longestWait = 65_536

const nextId = (id: string): string => id.replace(/\d{1,15}$/, (n) => String(Number(n) + 1).padStart(n.length, "0"))

/** Whether lines that a quote would join are each a whole row. */
const areRows = (lines: ReadonlyArray<string>, { separator, width }: Grid): boolean => {
  const rows = lines.filter((line) => line.trim() !== "").map((line) => line.split(separator))
  if (rows.some((cells) => cells.length !== width)) return false
  const [first = "", ...later] = rows.map(([id]) => id)
  // Prose is full of commas, so there the rows must count on too. A tab that opens a line may only indent it.
  if (separator !== "\t") return /\d$/.test(first) && later[0] === nextId(first)
  return width !== 2 || later.length === 0 || later.some((id) => id !== "")
}

/** `text` starts at a row's start. Its last line is left alone unless it ends in `\n`. */
export const withStrayQuotesKept = (text: string, grid: Grid, isLast: boolean): string => {
  const { separator } = grid
  const whole = text.slice(0, text.lastIndexOf("\n") + 1)
  const quotedCell = new RegExp(`(?<=^|[\\n${separator}])"[^"]*(?:""[^"]*){0,100000}("?)( *[\\n${separator}])?`, "g")
  const cellEnd = new RegExp(`[\\n${separator}]`, "g")
  let [mended, copied] = ["", 0]
  for (let found = quotedCell.exec(whole); found; found = quotedCell.exec(whole)) {
    const [match, closing, ending = ""] = found
    const cell = match.slice(0, match.length - ending.length)
    if (!closing && !isLast && cell.length < longestWait) break
    const staysInCell = !cell.includes("\n") && !cell.includes(separator)
    const lines = (): ReadonlyArray<string> =>
      whole
        .slice(whole.lastIndexOf("\n", found.index) + 1, whole.indexOf("\n", found.index + cell.length - 1))
        .split("\n")
    // Only a writer that quotes doubles a quote.
    const isStray = staysInCell
      ? separator === "\t" && !ending
      : (separator === "\t" || cell.includes("\n")) &&
        !(ending && cell.slice(1, -1).includes('""')) &&
        areRows(lines(), grid)
    if (!isStray) continue
    cellEnd.lastIndex = found.index
    const end = cellEnd.exec(whole)?.index ?? whole.length
    mended += `${whole.slice(copied, found.index)}"${whole.slice(found.index, end).replaceAll('"', '""')}"`
    copied = quotedCell.lastIndex = end
  }
  return mended + text.slice(copied)
}

/** Whether a TSV's quoted cell could as well be rows of uneven length between two stray quotes. */
export const maySwallowRows = (cell: string): boolean => /\n[^\t\n]+\t/.test(cell) && !cell.includes('"')
