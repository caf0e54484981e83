import { lookup } from "../../../base/schema/Dictionary.js"
import { sum } from "../../../base/statistics/summaries.js"
import * as Show from "../../../base/text/numbers.js"
import type { Cell, Example } from "../../figures/confusion.js"
import { incumbentFigures, type Report } from "../Report.js"
import type { Words } from "../words/Words.js"
import {
  type Block,
  gatedNamedArm,
  label,
  note,
  number,
  type Section,
  table,
  text,
  withoutEmptyColumns,
} from "./Section.js"

const maxLabels = 12
const maxClasses = 25

/** The gated arm's confusion matrix, cut to a size that can be read. */
export interface Matrix {
  /** The rows' labels in their order, then a column for any other answers and one for refusals. */
  readonly columns: ReadonlyArray<string>
  readonly rows: ReadonlyArray<{ readonly gold: string; readonly counts: ReadonlyArray<number> }>
  readonly notes: ReadonlyArray<string>
}

export const matrixOf = (report: Report, words: Words): Matrix | undefined => {
  const arm = gatedNamedArm(report, words)
  if (!arm?.confusion.length) return undefined
  const labelsIn = (cells: ReadonlyArray<Cell>): Array<string> =>
    cells.flatMap(({ gold, predicted }) => (predicted === null ? [gold] : [gold, predicted]))
  const all = new Set([...report.meta.setup.questions[0].labels.map(String), ...labelsIn(arm.confusion)])
  const cut = all.size > maxLabels
  // Labels that are taken for one another end up side by side.
  const labels = [...(cut ? new Set([...labelsIn(report.meta.errors), ...all]) : all)].slice(0, maxLabels)

  const count = (gold: string, answers: (predicted: string | null) => boolean): number =>
    sum(arm.confusion.filter((cell) => cell.gold === gold && answers(cell.predicted)).map((cell) => cell.count))
  const extra = [
    { title: words.term.others, answers: (answer: string | null) => answer !== null && !labels.includes(answer) },
    { title: words.term.refused, answers: (answer: string | null) => answer === null },
  ].filter(({ answers }) => labels.some((gold) => count(gold, answers) > 0))
  const columns = [
    ...labels.map((title) => ({ title, answers: (answer: string | null) => answer === title })),
    ...extra,
  ]

  return {
    columns: columns.map(({ title }) => title),
    rows: labels.map((gold) => ({ gold, counts: columns.map(({ answers }) => count(gold, answers)) })),
    notes: [
      words.note.confusion(arm.name),
      ...(cut ? [words.note.topLabels(Show.whole(labels.length), Show.whole(all.size))] : []),
    ],
  }
}

export const confusionSection = (report: Report, words: Words): Section => {
  const matrix = matrixOf(report, words)
  if (matrix === undefined) return { title: words.heading.confusion, blocks: [] }
  const counts = table(matrix.rows, [
    label(words.column.gold, ({ gold }) => gold),
    ...matrix.columns.map((title, index) =>
      number<Matrix["rows"][number]>(title, (row) => Show.whole(row.counts[index])),
    ),
  ])
  return { title: words.heading.confusion, blocks: [note(words.sentences(matrix.notes)), counts] }
}

/** The lowest F1 comes first. */
export const labelsSection = (report: Report, words: Words): Section => {
  const { column } = words
  const arm = gatedNamedArm(report, words)
  if (!arm?.n) return { title: words.heading.labels, blocks: [] }
  const incumbent = incumbentFigures(report)?.by_label ?? {}
  const all = Object.entries(arm.by_label).sort(([, a], [, b]) => a.f1 - b.f1)
  const labels = table(all, [
    label(column.label, ([name]) => name),
    number(column.count, ([, { support }]) => Show.whole(support)),
    number(column.precision, ([, { precision }]) => Show.percent(precision)),
    number(column.recall, ([, { recall }]) => Show.percent(recall)),
    number(column.f1, ([, { f1 }]) => Show.percent(f1)),
    number(column.incumbentRecall, ([name]) => Show.percent(lookup(incumbent, name)?.recall)),
  ])
  return { title: words.heading.labels, blocks: [note(words.note.labels(arm.name)), withoutEmptyColumns(labels)] }
}

const errorBlocks = (report: Report, arm: string, words: Words): ReadonlyArray<Block> => {
  const { column } = words
  const { errors } = report.meta
  if (errors.length === 0) return [text(words.note.noErrors)]
  // Someone took the trouble to write a sketch, so its class is shown however rare it is.
  const shown = errors.filter(({ examples }, rank) => rank < maxClasses || examples.some(({ sketch }) => sketch))
  const example = ({ turn_id, sketch }: Example): string =>
    sketch === null ? turn_id : words.labelled(turn_id, sketch)
  const cut =
    shown.length < errors.length ? [words.note.topErrors(Show.whole(shown.length), Show.whole(errors.length))] : []
  return [
    note(words.sentences([words.note.errors(arm), ...cut])),
    table(shown, [
      label(column.gold, ({ gold }) => gold),
      label(column.predicted, ({ predicted }) => predicted ?? words.term.refused),
      number(column.count, ({ count }) => Show.whole(count)),
      label(column.examples, ({ examples }) => examples.map(example).join(" · ")),
    ]),
  ]
}

export const errorsSection = (report: Report, words: Words): Section => {
  const arm = gatedNamedArm(report, words)
  return { title: words.heading.errors, blocks: arm?.n ? errorBlocks(report, arm.name, words) : [] }
}
