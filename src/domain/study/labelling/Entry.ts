import * as Either from "effect/Either"
import { type Dictionary, lookup } from "../../base/schema/Dictionary.js"
import type { Localised } from "../../base/text/Language.js"
import { type Label, readLabel } from "../../classifier/Question.js"
import { cellAt, cellText, isBlank } from "../../tables/cells.js"
import type { Cells } from "../../tables/Table.js"
import type { Turn } from "../../tables/Turn.js"
import { isModelMade, isPersonMade } from "../dataset/goldSource.js"
import type { Study } from "../file/Study.js"
import { forcedLabels } from "../invariants.js"
import { sketchProblem } from "../sketch.js"

/** A turn as a labeller gets it. */
export interface Entry {
  readonly id: string
  /** Under our names for the columns. */
  readonly cells: Cells
  readonly previous: Turn | null
}

/** New cells for one turn. `undefined` takes a cell out. */
export interface Edit {
  readonly id: string
  readonly cells: Cells
}

export const goldOf = ({ questions }: Study, cells: Cells, name: string): Label | undefined => {
  const [question, cell] = [lookup(questions, name), cellAt(cells, name)]
  return question === undefined || isBlank(cell) ? undefined : Either.getOrUndefined(readLabel(question)(cell))
}

/**
 * Gives a turn labels. They set its `gold_source` only where no earlier label is left, so that one label of a
 * person's never makes a model's others pass as human. A model's label always marks the turn.
 */
export const labelEdit = (study: Study, entry: Entry, labels: Dictionary<Label>, source = "human"): Edit => {
  const isLeft = (name: string): boolean => !Object.hasOwn(labels, name) && !isBlank(cellAt(entry.cells, name))
  const outranks = isModelMade(source) || (!isPersonMade(source) && !isModelMade(entry.cells.gold_source))
  const keepsSource = Object.keys(study.questions).some(isLeft) && !outranks
  return { id: entry.id, cells: keepsSource ? labels : { ...labels, gold_source: source } }
}

/** The missing labels that the study's invariants settle, given a turn's others. Nobody is asked for these. */
export const impliedLabels = (study: Study, cells: Cells): Dictionary<Label> =>
  Object.fromEntries(
    forcedLabels(study, (name) => goldOf(study, cells, name)).filter(([name]) => isBlank(cellAt(cells, name))),
  )

/** Why a report would refuse this sketch of a turn, if it would. */
export const refusalOf = (study: Study, sketch: string, { cells, previous }: Entry): Localised | undefined => {
  const own = ["user_message", "assistant_message", ...study.state].map((column) => cellAt(cells, column))
  return sketchProblem(sketch, [...own, previous?.user_message, previous?.assistant_message].map(cellText))
}

/** The state columns that a labeller sees beside the message. */
export const contextColumns = ({ state }: Study): ReadonlyArray<string> =>
  state.filter((name) => name !== "user_message")

/** The column with what production answered. */
export const referenceColumn = ({ incumbent }: Study): string =>
  incumbent?.backend === "column" ? incumbent.column : "runtime_intent"
