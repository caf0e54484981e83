import * as Either from "effect/Either"
import { type Label, readLabel } from "../../classifier/Question.js"
import { cellAt, cellId, cellText, described, isBlank, quoted, unguarded } from "../../tables/cells.js"
import type { Cells, TableRow } from "../../tables/Table.js"
import { isCorrected, movedSource } from "../dataset/goldSource.js"
import { placeOf } from "../dataset/rowIds.js"
import type { Study } from "../file/Study.js"
import { breaksInvariant } from "../invariants.js"
import { type Edit, type Entry, goldOf, labelEdit, refusalOf } from "../labelling/Entry.js"
import { showsAnswers } from "./errorsSheet.js"

export interface Objection {
  readonly line: number
  readonly problem: string
  /** Whether `--overwrite` would settle it. */
  readonly isConflict: boolean
}

export interface MergePlan {
  readonly edits: ReadonlyArray<Edit>
  /** With any of these, nothing may be merged. */
  readonly objections: ReadonlyArray<Objection>
}

const hasMoved = ": its row has moved or changed since the export, so the label could land on another. Export again"

/** What a sheet's rows would change in a data file. An empty cell changes nothing. */
export const planMerge = (
  study: Study,
  entries: ReadonlyArray<Entry>,
  rows: ReadonlyArray<TableRow>,
  overwrite: boolean,
): MergePlan => {
  const byId = new Map(entries.map((entry) => [entry.id, entry]))
  const entryOf = (cell: unknown): Either.Either<Entry, string> =>
    Either.flatMap(cellId(cell), (id) =>
      Either.fromNullable(byId.get(id), () => `${described(id)} is not in the data file${placeOf(id) ? hasMoved : ""}`),
    )
  const readers = Object.entries(study.questions).map(([name, question]) => ({ name, read: readLabel(question) }))
  /** What the sheet has said so far, by turn and column. */
  const said = new Map<string, Label>()
  const objections: Array<Objection> = []

  const editsOf = ({ line, cells }: TableRow): ReadonlyArray<Edit> => {
    const object = (problem: string, isConflict = false): [] => {
      objections.push({ line, problem, isConflict })
      return []
    }
    const filled = readers.filter(({ name }) => !isBlank(cellAt(cells, name)))
    const sketch = unguarded(cellText(cells.sketch)).trim()
    if (filled.length === 0 && sketch === "") return []
    const found = entryOf(cells.turn_id)
    if (Either.isLeft(found)) return object(`turn_id ${found.left}`)
    const entry = found.right

    const change = (column: string, from: Label | undefined, to: Label): ReadonlyArray<readonly [string, Label]> => {
      const key = JSON.stringify([entry.id, column])
      if ((said.get(key) ?? to) !== to) return object(`${entry.id}: an earlier row gives another ${column}`)
      said.set(key, to)
      if (from === to) return []
      if (from === undefined || overwrite) return [[column, to]]
      return object(`${entry.id}: ${column} is ${quoted(from)} in the data file, and ${quoted(to)} here`, true)
    }
    const labels = filled.flatMap(({ name, read }) =>
      Either.match(read(cellAt(cells, name)), {
        onLeft: (problem) => object(`${name} ${problem}`),
        onRight: (label) => change(name, goldOf(study, entry.cells, name), label),
      }),
    )
    const sketches = sketch === "" ? [] : change("sketch", cellText(entry.cells.sketch).trim() || undefined, sketch)
    const refusal = sketches.length > 0 ? refusalOf(study, sketch, entry) : undefined
    if (refusal !== undefined) return object(refusal.en)
    if (labels.length + sketches.length === 0) return []
    const source = movedSource(cells.gold_source, "human")
    const labelled = labels.length > 0 ? labelEdit(study, entry, Object.fromEntries(labels), source).cells : {}
    const isCorrection = labels.length > 0 && (showsAnswers(Object.keys(cells)) || isCorrected(cells))
    return [
      {
        id: entry.id,
        cells: { ...labelled, ...(isCorrection && { gold_corrected: true }), ...Object.fromEntries(sketches) },
      },
    ]
  }

  return { edits: rows.flatMap(editsOf), objections }
}

/** The turns whose gold breaks an invariant once the edits are made. */
export const contradicted = (
  study: Study,
  entries: ReadonlyArray<Entry>,
  edits: ReadonlyArray<Edit>,
): ReadonlyArray<string> => {
  const edited = new Map<string, Cells>()
  for (const { id, cells } of edits) edited.set(id, { ...edited.get(id), ...cells })
  return entries
    .filter(({ id }) => edited.has(id))
    .filter(({ id, cells }) => breaksInvariant(study, (name) => goldOf(study, { ...cells, ...edited.get(id) }, name)))
    .map(({ id }) => id)
}
