import * as Show from "../../../base/text/numbers.js"
import { cutoffMethod } from "../advice.js"
import { gateText } from "../gateText.js"
import type { Report } from "../Report.js"
import type { Words } from "../words/Words.js"
import { label, namedArms, note, number, type Section, table, withoutEmptyColumns } from "./Section.js"

export const gatesSection = ({ meta }: Report, words: Words): Section => {
  const { column } = words
  const gates = meta.gates.map((gate) => ({ ...gateText(gate, meta.setup, words), arm: words.arm(gate.arm) }))
  const gateTable = table(gates, [
    label(column.gate, (gate) => gate.name),
    label(column.arm, (gate) => gate.arm),
    number(column.figure, (gate) => gate.figure),
    number(column.limit, (gate) => gate.limit),
    number(column.interval, (gate) => gate.interval),
    label(column.result, (gate) => gate.result),
  ])
  return { title: words.heading.gates, blocks: gates.length > 0 ? [gateTable] : [] }
}

export const cutoffsSection = (report: Report, words: Words): Section => {
  const { column } = words
  const arms = namedArms(report, words).filter(({ ece }) => ece !== null)
  const cutoffs = table(arms, [
    label(column.arm, ({ name }) => name),
    number(column.cutoff, ({ advice }) => (advice ? Show.decimal(advice.cutoff, 2) : words.term.noCutoff)),
    number(column.coverage, ({ advice }) => Show.percent(advice?.coverage)),
    number(column.errorOfAccepted, ({ advice }) => Show.withCounts(advice?.error)),
    number(column.cascade, ({ advice }) => Show.withRange(advice?.cascade?.accuracy)),
    number(column.costPerThousand, ({ advice }) => Show.dollars(advice?.cascade?.cost_per_1000_usd)),
    number(column.median, ({ advice }) => Show.milliseconds(advice?.cascade?.median_ms)),
    number(column.p95, ({ advice }) => Show.milliseconds(advice?.cascade?.p95_ms)),
  ])
  const method = [
    cutoffMethod(report, words),
    ...(arms.some(({ advice }) => advice?.cascade) ? [words.note.cascade] : []),
  ]
  return {
    title: words.heading.cutoffs,
    blocks: arms.length > 0 ? [withoutEmptyColumns(cutoffs), note(words.sentences(method))] : [],
  }
}
