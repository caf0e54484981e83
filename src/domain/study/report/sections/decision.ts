import * as Show from "../../../base/text/numbers.js"
import { fewestRows } from "../../figures/cutoff.js"
import { limitOrDefault } from "../../record/Setup.js"
import { gateText } from "../gateText.js"
import type { Report } from "../Report.js"
import type { Words } from "../words/Words.js"
import {
  gatedNamedArm,
  label,
  namedArms,
  note,
  number,
  type Section,
  table,
  text,
  withoutEmptyColumns,
} from "./Section.js"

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

const cutoffSentences = (report: Report, words: Words): ReadonlyArray<string> => {
  const arm = gatedNamedArm(report, words)
  if (!arm?.n) return []
  const { next } = words
  const limit = limitOrDefault(report.meta.setup.gates, "high_confidence_error")
  if (arm.advice === null) {
    const fewest = limit > 0 && arm.ece !== null ? [next.fewest(Show.whole(fewestRows(limit)))] : []
    // With no cut-off anywhere there is no table to say so.
    const others = namedArms(report, words).filter(({ key }) => key !== arm.key)
    const nor = others.length > 0 && others.every(({ advice }) => advice === null) ? [next.norOthers] : []
    return [next.none(arm.name, Show.setPercent(limit)), ...nor, ...fewest]
  }
  if (arm.advice.coverage === 1) return [next.everything(arm.name)]
  const cutoff = Show.decimal(arm.advice.cutoff, 2)
  const coverage = Show.percent(arm.advice.coverage)
  if (arm.advice.cascade === null) return [next.alone(arm.name, cutoff, coverage)]
  const incumbent = report.arms["incumbent/V0"]
  const { accuracy, cost_per_1000_usd: cost } = arm.advice.cascade
  const own = arm.accuracy[report.meta.setup.questions[0].name] ?? 0
  if (own > accuracy.value) {
    return [next.alone(arm.name, cutoff, coverage), next.noGain(Show.percent(accuracy.value), Show.percent(own))]
  }
  const costAlone = incumbent?.cost_per_1000_usd ?? null
  return [
    next.cascade(arm.name, cutoff, coverage),
    next.outcome(Show.percent(accuracy.value), Show.percent(incumbent?.accuracy[report.meta.setup.questions[0].name])),
    ...(cost === null || !costAlone ? [] : [next.price(Show.dollars(cost), Show.dollars(costAlone))]),
  ]
}

/** What can be done with the gated arm, and whether that may be relied on yet. */
export const adviceSentences = (report: Report, words: Words): ReadonlyArray<string> => [
  words.next.first[report.verdict],
  ...cutoffSentences(report, words),
]

export const nextSection = (report: Report, words: Words): Section => {
  const { column } = words
  const arms = namedArms(report, words)
  const cutoffs = table(arms, [
    label(column.arm, ({ name }) => name),
    number(column.cutoff, ({ advice }) => (advice ? Show.decimal(advice.cutoff, 2) : words.term.noCutoff)),
    number(column.coverage, ({ advice }) => Show.percent(advice?.coverage)),
    number(column.error, ({ advice }) => Show.withCounts(advice?.error)),
    number(column.cascade, ({ advice }) => Show.withRange(advice?.cascade?.accuracy)),
    number(column.costPerThousand, ({ advice }) => Show.dollars(advice?.cascade?.cost_per_1000_usd)),
    number(column.median, ({ advice }) => Show.milliseconds(advice?.cascade?.median_ms)),
    number(column.p95, ({ advice }) => Show.milliseconds(advice?.cascade?.p95_ms)),
  ])
  const method = [
    words.next.method(Show.setPercent(limitOrDefault(report.meta.setup.gates, "high_confidence_error"))),
    ...(arms.some(({ advice }) => advice?.cascade) ? [words.next.cascadeMethod] : []),
  ]
  return {
    title: words.heading.next,
    blocks: [
      text(words.sentences(adviceSentences(report, words))),
      ...(arms.some(({ advice }) => advice) ? [withoutEmptyColumns(cutoffs)] : []),
      ...(arms.some(({ ece }) => ece !== null) ? [note(words.sentences(method))] : []),
    ],
  }
}
