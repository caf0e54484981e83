import { none } from "../../../base/text/numbers.js"
import type { ArmFigures } from "../../figures/ArmFigures.js"
import type { Report } from "../Report.js"
import type { Words } from "../words/Words.js"

/** The parts of a report that Markdown and HTML share. Every string is plain text, which each form escapes. */
export type Block =
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "note"; readonly text: string }
  | { readonly kind: "list"; readonly items: ReadonlyArray<string> }
  | Table

export interface Table {
  readonly kind: "table"
  readonly columns: ReadonlyArray<{ readonly title: string; readonly numeric: boolean }>
  readonly rows: ReadonlyArray<ReadonlyArray<string>>
  /** Whether the first column only names runs of rows, which a page shows as headings. */
  readonly grouped?: boolean
}

/** One with no blocks is left out. */
export interface Section {
  readonly title: string
  readonly blocks: ReadonlyArray<Block>
}

export interface Column<A> {
  readonly title: string
  readonly numeric: boolean
  readonly cell: (item: A) => string
}

export const text = (content: string): Block => ({ kind: "text", text: content })

export const note = (content: string): Block => ({ kind: "note", text: content })

export const list = (items: ReadonlyArray<string>): Block => ({ kind: "list", items })

export const label = <A>(title: string, cell: (item: A) => string): Column<A> => ({ title, numeric: false, cell })

export const number = <A>(title: string, cell: (item: A) => string): Column<A> => ({ title, numeric: true, cell })

export const table = <A>(items: ReadonlyArray<A>, columns: ReadonlyArray<Column<NoInfer<A>>>): Table => ({
  kind: "table",
  columns,
  rows: items.map((item) => columns.map(({ cell }) => cell(item))),
})

/** For a table in which a column of dashes would tell nothing. */
export const withoutEmptyColumns = ({ kind, columns, rows }: Table): Table => {
  const filled = columns.map((_, index) => rows.some((cells) => cells[index] !== none))
  const kept = <A>(cells: ReadonlyArray<A>): ReadonlyArray<A> => cells.filter((_, index) => filled[index])
  return { kind, columns: kept(columns), rows: rows.map(kept) }
}

export interface NamedArm extends ArmFigures {
  readonly key: string
  readonly name: string
}

export const namedArms = (report: Report, words: Words): ReadonlyArray<NamedArm> =>
  Object.entries(report.arms).map(([key, figures]) => ({ ...figures, key, name: words.arm(key) }))

export const gatedNamedArm = (report: Report, words: Words): NamedArm | undefined =>
  namedArms(report, words).find(({ key }) => key === report.meta.gated_arm)
