/** What a cell means, however a person or a spreadsheet spelt it. A `Left` is the `problem` of an `InputError`. */
import * as Either from "effect/Either"
import { head } from "../base/text/clip.js"
import { didYouMean } from "../base/text/nearest.js"
import type { Cells } from "./Table.js"

/** A row's own cell, so that a column named `constructor` is missing where the file lacks it. */
export const cellAt = (cells: Cells, column: string): unknown =>
  Object.hasOwn(cells, column) ? cells[column] : undefined

export const isBlank = (cell: unknown): boolean =>
  cell === undefined || cell === null || (typeof cell === "string" && cell.trim() === "")

/** Text as it is, nothing as `""`, and any other value as JSON. */
export const cellText = (cell: unknown): string =>
  typeof cell === "string" ? cell : cell === undefined || cell === null ? "" : JSON.stringify(cell)

/** The start of a cell in quotes, for a message. */
export const quoted = (cell: unknown): string => JSON.stringify(head(cellText(cell), 60))

/** One word, a few characters, or figures alone. */
const tellsNothing = /^(?:[!-~]{1,40}|.{0,7}|[^\p{L}]{1,40})$/u

/** A cell that could not be read, for a message. In a shifted column it may be what someone said, which stays out. */
export const described = (cell: unknown): string => {
  const text = cellText(cell).trim()
  return tellsNothing.test(text) ? quoted(cell) : `a text of ${text.length} characters`
}

/** What a database writes for no value, or a spreadsheet for a formula that failed. */
export const spellsNull = (text: string): boolean =>
  /^(null|#(N\/A|REF!|VALUE!|NAME\?|DIV\/0!|NUM!|NULL!))$/i.test(text)

/** What Excel would run as a formula, or turn into a rounded number or a date. A CSV export puts an apostrophe before it. */
export const needsGuard = /^\s*[=+\-@＝＋－＠']|^[\t\r]|^(0\d+|\d{12,}|\d+e\d+|\d+([-/.:]\d+)+)$/i

/** Without the apostrophe that kept a cell text: an export's, or one that a person typed before a number. */
export const unguarded = (text: string): string => {
  const rest = text.slice(1)
  return text.startsWith("'") && (needsGuard.test(rest) || /^\d/.test(rest)) ? rest : text
}

/** An id as text, so that `7`, `"7"` and a data frame's `7.0` are the same turn. */
export const cellId = (cell: unknown): Either.Either<string, string> => {
  if (isBlank(cell)) return Either.left("is empty")
  if (typeof cell === "object") return Either.left("must be text or a number")
  const id = unguarded(cellText(cell).trim()).trim()
  return /^\d(\.\d+)?e\+\d+$|^\d\.\d+E\d\d$/i.test(id)
    ? Either.left(`${quoted(id)} is an id that a spreadsheet has rounded. Format the column as text and fill it again`)
    : Either.right(/^[０-９]+$/.test(id) ? id.normalize("NFKC") : id.replace(/^(\d+)\.0$/, "$1"))
}

const folded = (text: string): string => text.normalize("NFKC").trim().toLowerCase()

const truths = new Set(["true", "t", "yes", "y", "1", "1.0", "是", "真", "对", "對", "有"])
const untruths = new Set(["false", "f", "no", "n", "0", "0.0", "否", "假", "不是", "无", "無"])

export const cellBoolean = (cell: unknown): Either.Either<boolean, string> => {
  const word = folded(cellText(cell))
  return truths.has(word) || untruths.has(word)
    ? Either.right(truths.has(word))
    : Either.left(`${described(cell)} is neither true nor false`)
}

/** What all spellings of one label have in common. */
export const looseSpelling = (text: string): string =>
  folded(unguarded(text))
    .replace(/[.。]$|(?<=^\d+)\.0$/, "")
    .replace(/[\s_-]+/g, "_")

/** From the strictest reading to the loosest, so that labels which differ only in case stay apart. */
const spellings: ReadonlyArray<(text: string) => string> = [
  (text) => text,
  (text) => text.normalize("NFC").trim(),
  folded,
  looseSpelling,
]

/** Finds which of `labels` a cell names, in any letter case or width, and with spaces for underscores. */
export const labelReader = (labels: ReadonlyArray<string>): ((cell: unknown) => Either.Either<string, string>) => {
  const indexes = spellings.map((spell) => {
    const index = new Map<string, ReadonlyArray<string>>()
    for (const label of labels) index.set(spell(label), [...(index.get(spell(label)) ?? []), label])
    return (text: string) => index.get(spell(text))
  })
  const choices = labels.length <= 12 ? `one of ${labels.join(", ")}` : `one of the ${labels.length} labels`
  return (cell) => {
    const text = cellText(cell)
    for (const lookUp of indexes) {
      const [label, rival] = lookUp(text) ?? []
      if (rival !== undefined) return Either.left(`${quoted(cell)} could be "${label}" or "${rival}"`)
      if (label !== undefined) return Either.right(label)
    }
    const hint = didYouMean(text, labels)
    return Either.left(`${hint === "" ? described(cell) : quoted(cell)} is not ${choices}${hint}`)
  }
}
