import type { Dictionary } from "../../../base/schema/Dictionary.js"
import * as Show from "../../../base/text/numbers.js"
import { armName } from "../../Variant.js"
import { provenanceSentences } from "../overview.js"
import type { Report } from "../Report.js"
import { hasVariants, type Words } from "../words/Words.js"
import { label, list, note, number, type Section, table, text, withoutEmptyColumns } from "./Section.js"

export const anchorSection = ({ meta: { anchor } }: Report, words: Words): Section => {
  const { column } = words
  if (anchor === null) return { title: words.heading.anchor, blocks: [] }
  const gaps = table(anchor.gaps, [
    label(column.group, ({ stratum }) => stratum ?? words.term.allRows),
    number(column.data, (gap) => Show.withCounts(gap.data)),
    number(words.heading.anchor, (gap) => Show.withCounts(gap.anchor)),
    number(column.difference, (gap) => Show.points(gap.difference)),
  ])
  const accuracy = text(words.note.anchor(Show.withCounts(anchor.accuracy), Show.percent(anchor.stated_accuracy)))
  return { title: words.heading.anchor, blocks: anchor.gaps.length > 0 ? [accuracy, gaps] : [accuracy] }
}

const rowSentences = ({ meta: { rows, doubt, setup } }: Report, { record }: Words): ReadonlyArray<string> => [
  record.rows(Show.whole(rows.total), Show.whole(rows.with_gold), Show.whole(doubt.cases)),
  ...(hasVariants(setup)
    ? [record.previous(Show.whole(rows.with_previous_turn), Show.whole(rows.without_previous_turn))]
    : []),
]

export const recordSection = (report: Report, words: Words): Section => {
  const { column, record } = words
  const { meta } = report
  const line = (title: string, items: ReadonlyArray<string>): ReadonlyArray<string> =>
    items.length > 0 ? [words.labelled(title, words.list(items))] : []
  const counted = (counts: Dictionary<number>): ReadonlyArray<string> =>
    Object.entries(counts).map(([name, count]) => `${name} ${Show.whole(count)}`)
  const usage = Object.entries(meta.usage).map(([key, used]) => {
    const arm = meta.setup.arms.find((each) => armName(each) === key)
    return { ...used, key, backend: arm?.backend }
  })
  return {
    title: words.heading.record,
    blocks: [
      list([
        ...provenanceSentences(report, words),
        ...rowSentences(report, words),
        ...line(record.strata, counted(meta.rows.by_stratum)),
        ...line(record.gold, counted(meta.rows.by_gold_source)),
        ...line(record.refused, meta.refused_turn_ids),
        ...line(record.client, [meta.client]),
      ]),
      withoutEmptyColumns(
        table(usage, [
          label(column.arm, ({ key }) => words.arm(key)),
          label(column.model, ({ models, backend }) => words.list(models) || (backend ?? Show.none)),
          number(column.calls, ({ answered }) => Show.whole(answered)),
          number(column.inputTokens, (used) => Show.whole(used.input_tokens)),
          number(column.outputTokens, (used) => Show.whole(used.output_tokens)),
          number(column.cost, (used) => Show.dollars(used.cost_usd)),
          number(column.time, (used) => Show.seconds(used.total_ms)),
        ]),
      ),
      note(words.note.usage),
    ],
  }
}

export const deviationsSection = ({ meta }: Report, words: Words): Section => ({
  title: words.heading.deviations,
  blocks: [meta.deviations.length > 0 ? list(meta.deviations) : text(words.record.noDeviations)],
})
