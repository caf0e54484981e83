import * as Either from "effect/Either"
import { InputError } from "../../base/files/InputError.js"
import { lookup } from "../../base/schema/Dictionary.js"
import { groups } from "../../base/statistics/summaries.js"
import type { Localised } from "../../base/text/Language.js"
import { type Fold, foldsOf } from "../../classifier/linear/folds.js"
import { type Label, labelsOf } from "../../classifier/Question.js"
import type { Cells } from "../../tables/Table.js"
import type { DataRow } from "../dataset/Dataset.js"
import type { Study } from "../file/Study.js"
import type { LabelSet } from "./LocalModel.js"
import { lengthRead, wordsIn } from "./stateBags.js"
import * as warnings from "./warnings.js"

/** Rows that have been checked to be enough, and not too much, to train the `local` backend on. */
export interface TrainingSet {
  readonly study: Study
  readonly rows: ReadonlyArray<DataRow>
  /** One for each question that has gold in the rows, the gated question first. */
  readonly labelSets: ReadonlyArray<LabelSet>
  /** The splits that calibrate the confidence. In cross-validation they also say which model answers a row. */
  readonly folds: ReadonlyArray<Fold<DataRow>>
  readonly warnings: ReadonlyArray<Localised>
}

const limits = { fewestLabels: 10, rows: 100_000, characters: 10_000_000 }
const foldCount = 5

const goldOf = ({ gated }: Study, { gold }: DataRow): Label | undefined => lookup(gold, gated.name)

const labelSetsOf = ({ questions }: Study, rows: ReadonlyArray<DataRow>): ReadonlyArray<LabelSet> =>
  Object.entries(questions).flatMap(([name, question]) => {
    const found = new Set(rows.map(({ gold }) => lookup(gold, name)))
    const labels = labelsOf(question).filter((label) => found.has(label))
    return labels.length === 0 ? [] : { name, type: question.type, labels }
  })

const whyUnfit = (study: Study, rows: ReadonlyArray<DataRow>): string | undefined => {
  const labels = rows.flatMap((row) => goldOf(study, row) ?? [])
  if (labels.length < limits.fewestLabels) {
    return `too few labelled rows to train on: found ${labels.length}, expected at least ${limits.fewestLabels}`
  }
  if (rows.length > limits.rows)
    return `too many rows to train on: found ${rows.length}, expected at most ${limits.rows}`
  const characters = lengthRead(rows.flatMap((row) => [row.state, row.previousTurn ?? {}].flatMap(Object.values)))
  if (characters > limits.characters) {
    return `too much text to train on: ${characters} characters, expected at most ${limits.characters}`
  }
  const [first, second] = new Set(labels)
  return second === undefined
    ? `only one class to train on: every label is "${first}", expected at least two`
    : undefined
}

const refusal = ({ gated }: Study, file: string, problem: string): Either.Either<never, InputError> =>
  Either.left(new InputError({ file, field: gated.name, problem }))

/** By id and text together: either alone is often the same in two sound files. */
const identityOf = ({ turnId, state }: DataRow): string => JSON.stringify([turnId, state])

/** The rows of a `train` file, less those that the model is to be tried on. */
export const fromTrainFile = (
  study: Study,
  file: string,
  inFile: ReadonlyArray<DataRow>,
  tried: ReadonlyArray<DataRow>,
): Either.Either<TrainingSet, InputError> => {
  const isTried = new Set(tried.map(identityOf))
  const rows = inFile.filter((row) => !isTried.has(identityOf(row)))
  const shared = inFile.length - rows.length
  const problem = whyUnfit(study, rows)
  if (problem !== undefined) {
    const cause = `. ${shared} of its rows are the study's too, and can't be trained on. To cross-validate, leave train out`
    return refusal(study, file, shared === 0 ? problem : problem + cause)
  }
  const labelSets = labelSetsOf(study, rows)
  return Either.right({
    study,
    rows,
    labelSets,
    folds: foldsOf(rows, ({ caseId }) => caseId, foldCount),
    warnings: [...warnings.sharedRows(shared), ...warnings.missingLabels(study, labelSets)],
  })
}

/** What makes two rows the same text: the words of the message, or of all the state where it has no message. */
const textOf = ({ state: columns }: Study, state: Cells): string =>
  (columns.includes("user_message") ? ["user_message"] : columns)
    .map((column) =>
      wordsIn(state[column])
        .filter((word) => word !== "?")
        .join(" "),
    )
    .join("\n")

/**
 * Splits the rows so that neither a case nor a text lies on both sides of a fold. Cases that read the same stay
 * together. Joining cases by any one text would make a single group of all conversations that hold a "yes", so a row
 * that repeats an unseen text is left out of that fold's training instead.
 */
const separateFolds = (study: Study, rows: ReadonlyArray<DataRow>): ReadonlyArray<Fold<DataRow>> => {
  const texts = new Map(rows.map((row) => [row, textOf(study, row.state)]))
  const textOfCase = new Map(
    groups(rows, ({ caseId }) => caseId).map(([id, turns]) => [id, turns.map((row) => texts.get(row)).join("\n")]),
  )
  const groupOf = ({ caseId }: DataRow): string => textOfCase.get(caseId) ?? ""
  return foldsOf(rows, groupOf, foldCount, (row) => String(goldOf(study, row))).map(({ seen, unseen }) => {
    const hidden = new Set(unseen.map((row) => texts.get(row)))
    return { seen: seen.filter((row) => !hidden.has(texts.get(row))), unseen }
  })
}

/** The study's own rows, split for cross-validation. */
export const fromStudyData = (study: Study, rows: ReadonlyArray<DataRow>): Either.Either<TrainingSet, InputError> => {
  const problem = whyUnfit(study, rows)
  if (problem !== undefined) return refusal(study, study.data, problem)
  const folds = separateFolds(study, rows)
  const learnt = folds.map(({ seen }) => new Set(seen.flatMap((row) => goldOf(study, row) ?? [])))
  if (folds.length === 0 || learnt.some(({ size }) => size === 0)) {
    const rule = "A case, or a repeated text, is never both trained on and tried on, which leaves nothing to train on"
    return refusal(
      study,
      study.data,
      `too few different cases and texts to cross-validate. ${rule}. Add rows, or give train`,
    )
  }
  const labelSets = labelSetsOf(study, rows)
  const unlearnt = folds.flatMap(({ unseen }, at) =>
    unseen.flatMap((row) => goldOf(study, row) ?? []).filter((label) => !learnt[at]?.has(label)),
  )
  return Either.right({
    study,
    rows,
    labelSets,
    folds,
    warnings: [...warnings.loneLabels(study, unlearnt), ...warnings.missingLabels(study, labelSets)],
  })
}

/**
 * Finds the number of the fold in which a row is unseen. An anchor's row is in none, and may reuse an id of the data:
 * it gets a fold that has not seen its text.
 */
export const foldFinder = ({ study, folds }: TrainingSet): ((turnId: string, state: Cells) => number) => {
  const rows = folds.flatMap(({ unseen }, fold) => unseen.map((row) => ({ row, fold, text: textOf(study, row.state) })))
  const byId = new Map(rows.map((entry) => [entry.row.turnId, entry]))
  const byText = new Map(rows.map(({ text, fold }) => [text, fold]))
  return (turnId, state) => {
    const [own, text] = [byId.get(turnId), textOf(study, state)]
    return own?.text === text ? own.fold : (byText.get(text) ?? 0)
  }
}
