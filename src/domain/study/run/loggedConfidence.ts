import { cellText } from "../../tables/cells.js"

const numeral = /^(\d*\.?\d+(?:e-?\d+)?)\s*(%?)$/i

/** A sum of floats can pass 1, or miss a cut-off, by a binary hair. */
const rounded = (value: number): number => Number(value.toFixed(12))

const parse = (cell: unknown): { readonly value: number; readonly hasSign: boolean } | undefined => {
  const [, digits, sign] = numeral.exec(cellText(cell).normalize("NFKC").trim().replace(",", ".")) ?? []
  return digits === undefined ? undefined : { value: rounded(Number(digits)), hasSign: sign === "%" }
}

/**
 * Gives a reader of one column of logged confidences, which may be shares or percentages. It reads null from a cell
 * that holds neither.
 *
 * Only a number up to 1 could be either. It is a percentage where most of the column is over 1, except for a fraction
 * among whole percentages: a model's log may hold both `95` and `0.95`.
 */
export const confidenceReader = (column: ReadonlyArray<unknown>): ((cell: unknown) => number | null) => {
  const bare = column.flatMap((cell) => parse(cell) ?? []).filter(({ value, hasSign }) => value > 0 && !hasSign)
  const overOne = bare.filter(({ value }) => value > 1)
  const runsTo100 = overOne.length > bare.length / 2
  const allWhole = overOne.every(({ value }) => Number.isInteger(value))
  const isPercentage = (value: number): boolean => (runsTo100 ? value >= 1 || !allWhole : value >= 2)
  return (cell) => {
    const found = parse(cell)
    if (found === undefined) return null
    const share = found.hasSign || isPercentage(found.value) ? rounded(found.value / 100) : found.value
    return share <= 1 ? share : null
  }
}
