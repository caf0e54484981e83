import { gateText } from "../gateText.js"
import * as Show from "../numbers.js"
import type { Report } from "../Report.js"
import type { Words } from "../words/Words.js"
import { gatedNamedArm, label, namedArms, note, number, type Section, table, text } from "./Section.js"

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

/** What can be done with the gated arm. */
export const adviceSentences = (report: Report, words: Words): ReadonlyArray<string> => {
  const arm = gatedNamedArm(report, words)
  if (arm === undefined) return []
  const { next } = words
  if (arm.advice === null) return [next.none(arm.name, Show.setPercent(report.meta.setup.gates.high_confidence_error))]
  if (arm.advice.coverage === 1) return [next.everything(arm.name)]
  const cutoff = Show.decimal(arm.advice.cutoff, 2)
  const coverage = Show.percent(arm.advice.coverage)
  if (arm.advice.cascade === null) return [next.alone(arm.name, cutoff, coverage)]
  const alone = report.arms["incumbent/V0"]?.accuracy[report.meta.setup.questions[0].name]
  return [
    next.cascade(arm.name, cutoff, coverage),
    next.outcome(Show.percent(arm.advice.cascade.accuracy.value), Show.percent(alone)),
  ]
}

export const nextSection = (report: Report, words: Words): Section => {
  const { column } = words
  const caveat = report.meta.obstacles.length > 0 ? [words.next.provisional] : []
  return {
    title: words.heading.next,
    blocks: [
      ...[...caveat, words.sentences(adviceSentences(report, words))].filter(Boolean).map(text),
      table(namedArms(report, words), [
        label(column.arm, ({ name }) => name),
        number(column.cutoff, ({ advice }) => (advice ? Show.decimal(advice.cutoff, 2) : words.term.noCutoff)),
        number(column.coverage, ({ advice }) => Show.percent(advice?.coverage)),
        number(column.error, ({ advice }) => Show.withCounts(advice?.error)),
        number(column.cascade, ({ advice }) => Show.withRange(advice?.cascade?.accuracy)),
        number(column.costPerThousand, ({ advice }) => Show.dollars(advice?.cascade?.cost_per_1000_usd)),
        number(column.median, ({ advice }) => Show.milliseconds(advice?.cascade?.median_ms)),
        number(column.p95, ({ advice }) => Show.milliseconds(advice?.cascade?.p95_ms)),
      ]),
      note(words.next.method(Show.setPercent(report.meta.setup.gates.high_confidence_error))),
    ],
  }
}
