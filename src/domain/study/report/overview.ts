/** What the top of a report shows beside the verdict, in the page, the Markdown and the terminal alike. */
import { lookup } from "../../base/schema/Dictionary.js"
import { sum } from "../../base/statistics/summaries.js"
import * as Show from "../../base/text/numbers.js"
import type { LabelFigures } from "../figures/labels.js"
import { gatedFigures, incumbentFigures, type Report } from "./Report.js"
import { label, number, type Table, table, withoutEmptyColumns } from "./sections/Section.js"
import { hasIncumbent, type Words } from "./words/Words.js"

export const verdictLine = ({ verdict, settled }: Report, words: Words): string => {
  const line = words.labelled(words.heading.verdict, words.verdict[verdict])
  return settled || verdict === "blocked" ? line : `${line} · ${words.unsettled}`
}

export const headline = ({ meta }: Report, words: Words): string =>
  words.headline(hasIncumbent(meta.setup))[meta.advice.step]

const rightRows = ({ recall, support }: LabelFigures): number => Math.round(recall * support)

/** The gated arm's labels that have errors: those that it loses, then those with the lowest recall. */
export const worstLabels = (report: Report, count: number): ReadonlyArray<string> => {
  const lost = report.meta.gates.flatMap(({ fallen = [] }) => fallen.filter((each) => each.lost))
  // By Laplace's rule, so that 0 of 1 doesn't come before 2 of 40.
  const likelyRecall = (figures: LabelFigures): number => (rightRows(figures) + 1) / (figures.support + 2)
  const weak = Object.entries(gatedFigures(report)?.by_label ?? {})
    .filter(([, { recall, support }]) => support > 0 && recall < 1)
    .sort(([, a], [, b]) => likelyRecall(a) - likelyRecall(b))
  return [...new Set([...lost.map((each) => each.label), ...weak.map(([name]) => name)])].slice(0, count)
}

/** How many of each label's rows the candidate and the incumbent get right. */
export const rightByLabel = (report: Report, labels: ReadonlyArray<string>, words: Words): Table => {
  const sides = { candidate: gatedFigures(report), incumbent: incumbentFigures(report) }
  const column = (role: keyof typeof sides): ReturnType<typeof number<string>> =>
    number(words.roles[role], (name) => {
      const figures = lookup(sides[role]?.by_label ?? {}, name)
      return figures?.support ? `${Show.whole(rightRows(figures))}/${Show.whole(figures.support)}` : Show.none
    })
  return withoutEmptyColumns(
    table(labels, [label(words.column.worstLabels, (name) => name), column("candidate"), column("incumbent")]),
  )
}

/** When the run was made, on which data, and how old its answers are. Nothing for a report that doesn't record it. */
export const provenanceSentences = ({ meta: { setup } }: Report, words: Words): ReadonlyArray<string> => {
  if (setup.run === undefined) return []
  const { date, data_digest, cached } = setup.run
  const days = cached.map((day) => words.record.cachedOn(Show.whole(day.answers), day.date))
  const total = sum(cached.map(({ answers }) => answers))
  return [
    words.record.run(date, data_digest),
    total === 0 ? words.record.noneCached : words.record.cached(Show.whole(total), words.list(days)),
  ]
}
