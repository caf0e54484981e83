import * as Either from "effect/Either"
import { InputError } from "../base/files/InputError.js"
import { didYouMean } from "../base/text/nearest.js"
import { type Cells, ParseError, type TableRow, type Wanted } from "./Table.js"

/** `User Message`, `userMessage` and `user_message` are one name. */
export const foldedName = (name: string): string =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_.\-\ufeff]+/g, "")

const mappings = (wanted: Wanted): ReadonlyMap<string, string> => new Map(Object.entries(wanted.columns ?? {}))

/** Counts how many of the wanted columns a row of names holds. */
export const headerScorer = (wanted: Wanted): ((names: ReadonlyArray<string>) => number) => {
  const known = new Set([...wanted.expect, ...mappings(wanted).values()].map(foldedName))
  return (names) => new Set(names.map(foldedName).filter((name) => known.has(name))).size
}

/** Which of a file's `names` holds each wanted column, by our name for it. A `Left` says what is ambiguous. */
export const locateColumns = (
  names: ReadonlyArray<string>,
  wanted: Wanted,
): Either.Either<ReadonlyMap<string, string>, string> => {
  const mapped = mappings(wanted)
  const sought = new Map([...wanted.expect.map((name) => [name, name] as const), ...mapped])
  const taken = new Set(sought.values())
  const free = names.filter((name) => !taken.has(name)).map((name) => ({ name, key: foldedName(name) }))
  const found = new Map<string, string>()
  for (const [ours, theirs] of sought) {
    const key = foldedName(theirs)
    const [name, rival] = names.includes(theirs) ? [theirs] : free.filter((it) => it.key === key).map((it) => it.name)
    if (rival !== undefined) return Either.left(`both "${name}" and "${rival}" could be the column ${ours}. Rename one`)
    if (name !== undefined) found.set(ours, name)
  }
  return Either.right(found)
}

/** The problem of a file whose columns are `names`, and that lacks one that is needed. */
export const missingColumn = (column: string, names: ReadonlyArray<string>): string =>
  `has no column ${column}${didYouMean(column, names)}. \`columns:\` in the study file maps other names`

type Rename = (cells: Cells) => Cells

const renameFor = (names: ReadonlyArray<string>, located: ReadonlyMap<string, string>, wanted: Wanted): Rename => {
  const mapped = mappings(wanted)
  const moves = names.flatMap((name) => {
    const ours = [...located].filter(([, theirs]) => theirs === name).map(([column]) => column)
    // Where `columns` says that the gold is elsewhere, a column that merely has its name must not pass for it.
    const kept = located.has(name) || mapped.has(name) ? [] : [name]
    return (ours.length > 0 ? ours : kept).map((to) => ({ from: name, to }))
  })
  return moves.length === names.length && moves.every(({ from, to }) => from === to)
    ? (cells) => cells
    : (cells) => Object.fromEntries(moves.map(({ from, to }) => [to, cells[from]]))
}

/** Gives rows our names for the wanted columns, and leaves their other columns as they are. */
export const columnRenamer = (wanted: Wanted): ((row: TableRow) => TableRow | ParseError) => {
  // Nearly every row has the columns of the one before it.
  let last: { readonly names: ReadonlyArray<string>; readonly rename: Rename } = { names: [], rename: (cells) => cells }
  return ({ line, cells }) => {
    const names = Object.keys(cells)
    if (names.length !== last.names.length || names.some((name, index) => name !== last.names[index])) {
      const located = locateColumns(names, wanted)
      if (Either.isLeft(located)) return new ParseError(located.left, line)
      last = { names, rename: renameFor(names, located.right, wanted) }
    }
    return { line, cells: last.rename(cells) }
  }
}

export const renamedRows = (
  file: string,
  rows: ReadonlyArray<TableRow>,
  wanted: Wanted,
): Either.Either<ReadonlyArray<TableRow>, InputError> =>
  Either.all(
    rows
      .map(columnRenamer(wanted))
      .map((row) => (row instanceof ParseError ? Either.left(new InputError({ file, ...row })) : Either.right(row))),
  )

/** Sets cells, given under our names, in a row that has the file's own. */
export const withCells = (row: Cells, cells: Cells, wanted: Wanted): Cells => {
  const located = Either.getOrUndefined(locateColumns(Object.keys(row), wanted))
  const theirName = (column: string): string => located?.get(column) ?? mappings(wanted).get(column) ?? column
  return { ...row, ...Object.fromEntries(Object.entries(cells).map(([column, cell]) => [theirName(column), cell])) }
}
