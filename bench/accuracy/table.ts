import { proportion } from "../../src/domain/base/statistics/Proportion.js"
import { withRange } from "../../src/domain/base/text/numbers.js"

/** A Markdown table that reads well in a terminal too. The first row is its head. */
export const table = (title: string, rows: ReadonlyArray<ReadonlyArray<string>>): string => {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)))
  const line = (cells: ReadonlyArray<string>): string =>
    `| ${widths.map((width, column) => (cells[column] ?? "").padEnd(width)).join(" | ")} |`
  const [head = "", ...body] = rows.map(line)
  return [title, "", head, line(widths.map((width) => "-".repeat(width))), ...body, ""].join("\n")
}

/** The share of items for which something holds, with its 95% interval. */
export const share = <A>(items: ReadonlyArray<A>, holds: (item: A) => boolean): string =>
  withRange(proportion(items.filter(holds).length, items.length))
