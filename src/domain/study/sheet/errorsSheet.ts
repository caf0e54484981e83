/** The turns that some arm got wrong, with their text. Like the data, and unlike a report, it is private. */
import { lookup } from "../../base/schema/Dictionary.js"
import type { Answer } from "../../classifier/Answer.js"
import type { Study } from "../file/Study.js"
import { type Entry, goldOf } from "../labelling/Entry.js"
import type { Outcome, Row } from "../record/Row.js"
import { doubtfulFrom, doubtOf } from "./doubt.js"
import { column, type Sheet, type SheetColumn, sheetOf, turnSheetColumns } from "./Sheet.js"

/** A turn with its gold as the data has it now, and what each arm answered in a report. */
export interface Mistake extends Entry {
  readonly arms: Row["arms"]
  /** As `doubtOf`, for the question whose gold is most in doubt. */
  readonly doubt: number
}

const answersTo = (question: string, outcomes: ReadonlyArray<Outcome> = []): ReadonlyArray<Answer> =>
  outcomes.flatMap((outcome) => (outcome.status === "answered" && lookup(outcome.answers, question)) || [])

const isRefused = ({ status }: Outcome): boolean => status === "refused"

/** Undefined where every arm was right, in every repeat and on every question that has gold. */
export const mistakeOf = (study: Study, entry: Entry, { arms }: Row): Mistake | undefined => {
  const outcomes = Object.values(arms)
  const questions = Object.keys(study.questions).flatMap((name) => {
    const gold = goldOf(study, entry.cells, name)
    return gold === undefined ? [] : [{ gold, byArm: outcomes.map((repeats) => answersTo(name, repeats)) }]
  })
  const isWrong = questions.some(
    ({ gold, byArm }) => byArm.flat().some(({ label }) => label !== gold) || outcomes.flat().some(isRefused),
  )
  if (!isWrong) return undefined
  const doubts = questions.map(({ gold, byArm }) =>
    doubtOf(
      gold,
      byArm.flatMap((repeats) => repeats.slice(0, 1)),
    ),
  )
  return { ...entry, arms, doubt: Math.max(...doubts) }
}

export const isDoubtful = ({ doubt }: Mistake): boolean => doubt >= doubtfulFrom

const doubtColumn = "gold in doubt"

/** Whether a sheet with these columns is an errors sheet, so that its labels were given with the answers in view. */
export const showsAnswers = (names: ReadonlyArray<string>): boolean =>
  names.some((name) => name.toLowerCase() === doubtColumn || /^(candidate|incumbent)\/V\d/i.test(name))

const armColumns = ({ questions, gated }: Study, arm: string): ReadonlyArray<SheetColumn<Mistake>> => {
  const answers = ({ arms }: Mistake, name: string): ReadonlyArray<Answer> => answersTo(name, lookup(arms, arm))
  const said = (name: string, heading: string): SheetColumn<Mistake> =>
    column(heading, 24, (mistake) => {
      const labels = [...new Set(answers(mistake, name).map(({ label }) => String(label)))]
      return [...labels, ...(lookup(mistake.arms, arm)?.some(isRefused) ? ["(refused)"] : [])].join(" | ")
    })
  return [
    said(gated.name, `${arm} said`),
    column(`${arm} confidence`, 14, (mistake) => {
      const confidence = answers(mistake, gated.name)[0]?.confidence
      return confidence == null ? "" : `${Math.round(confidence * 100)}%`
    }),
    ...Object.keys(questions)
      .slice(1)
      .map((name) => said(name, `${arm} said: ${name}`)),
  ]
}

/** The most doubtful gold first. */
export const errorsSheet = (study: Study, mistakes: ReadonlyArray<Mistake>): Sheet =>
  sheetOf(
    mistakes.toSorted((a, b) => b.doubt - a.doubt),
    turnSheetColumns(study, [
      { ...column<Mistake>(doubtColumn, 10, (mistake) => (isDoubtful(mistake) ? "yes" : "")), isKeptEmpty: true },
      ...Object.keys(mistakes[0]?.arms ?? {}).flatMap((arm) => armColumns(study, arm)),
    ]),
  )
