/** The page's first screen, and the gates below it. */
import * as Show from "../../../base/text/numbers.js"
import { armName } from "../../Variant.js"
import { type Gate, isOpen } from "../../verdict/Gate.js"
import { adviceSentences } from "../advice.js"
import { comparesArms, gateText } from "../gateText.js"
import { headline, rightByLabel, worstLabels } from "../overview.js"
import type { Report } from "../Report.js"
import { doubtSentences, gateSentences, obstacleSentences, previousTurnSentences, ruleSentences } from "../reasons.js"
import { list, note } from "../sections/Section.js"
import { hasVariants, type Words } from "../words/Words.js"
import { block, titled } from "./blocks.js"
import { type Content, html, type Markup } from "./markup.js"
import { scaleOver } from "./scale.js"
import { axis, strip } from "./strips.js"

/** The accuracy of the gated arm and of the incumbent, and what each of them is. */
const accuracies = ({ meta, arms }: Report, words: Words): Content => {
  const question = meta.setup.questions[0].name
  const shown = [meta.gated_arm, "incumbent/V0"].flatMap((key) => meta.setup.arms.filter((arm) => armName(arm) === key))
  const cells = shown.map((arm) => {
    const method = arm.folds === undefined ? (arm.model ?? arm.backend) : words.term.crossValidated
    return html`<div><dt>${words.term.accuracyOf(words.roles[arm.role])}</dt><dd><b>${Show.percent(arms[armName(arm)]?.accuracy[question])}</b> <small>${[...new Set([arm.backend, method])].join(" · ")}</small></dd></div>`
  })
  return html`<dl class="accuracies">${cells}</dl>`
}

export const firstScreen = (report: Report, words: Words): Markup => {
  const { meta, verdict, settled } = report
  const [step, ...rest] = adviceSentences(report, words)
  const labels = worstLabels(report, 3)
  const missed = meta.gates.filter(({ holds }) => !holds)
  const decisive =
    missed.length > 0 ? missed.flatMap((gate) => gateSentences(gate, report, words)) : [words.gate.allHold]
  const why = [
    ...(meta.obstacles.length > 0 ? obstacleSentences(meta, words) : decisive),
    ...doubtSentences(report, words),
  ]
  return html`<header class="${verdict}">
<p class="badges"><b>${words.labelled(words.heading.verdict, words.verdict[verdict])}</b>${
    meta.obstacles.length === 0 && html`<span>${settled ? words.settled : words.unsettled}</span>`
  }</p>
<h1>${headline(report, words)}</h1>
<div class="advice"><h2>${words.heading.next}</h2><p><b>${step}</b> ${words.sentences(rest)}</p></div>
<div class="scores">${accuracies(report, words)}${labels.length > 0 && block(rightByLabel(report, labels, words))}</div>
<div class="why"><h2>${words.heading.why}</h2>${block(list(why))}</div>
</header>
${meta.warnings.map((warning) => html`<p class="warning"><b>${words.heading.warning}</b> ${warning}</p>`)}`
}

const gauge = (gate: Gate): Content => {
  const { value, limit } = gate
  if (value === null) return undefined
  const point = { value, low: value, high: value, ...gate.interval }
  // Some room past the limit, so that both of its sides show.
  const room = Math.max(0.005, (Math.max(point.high, limit) - Math.min(point.low, limit)) / 10)
  const around = [Math.max(limit - room, comparesArms(gate) ? -1 : 0), Math.min(limit + room, 1)]
  const scale = scaleOver([point.low, point.high, ...around], 3, 0.02)
  const tick = (share: number): string =>
    comparesArms(gate) ? Show.points(share, Show.decimalsOf(share)).replace(" pp", "") : Show.setPercent(share)
  return [strip(scale, point, gate), axis(scale, tick)]
}

const gateCard = (gate: Gate, report: Report, words: Words): Markup => {
  const text = gateText(gate, report.meta.setup, words)
  const [state, sign] = gate.holds === null ? ["blocked", "?"] : gate.holds ? ["pass", "✓"] : ["fail", "✕"]
  return html`<article class="${state}${isOpen(gate) && " open"}">
<div><h3>${text.name}</h3><p class="note">${words.gate.asks[gate.name]}</p></div>
<p class="value"><b>${text.value}</b> <span>${sign} ${text.result}</span></p>
<div class="gauge">${gauge(gate)}</div>
<dl><dt>${words.column.limit}</dt><dd>${text.limit}</dd><dt>${words.column.interval}</dt><dd>${text.interval}</dd><dt>${words.column.basis}</dt><dd>${text.parts}</dd></dl>
</article>\n`
}

export const gateCards = (report: Report, words: Words): Content => {
  const { gates, gated_arm, setup } = report.meta
  if (gated_arm === null || gates.length === 0) return undefined
  return titled(hasVariants(setup) ? words.labelled(words.heading.gates, words.arm(gated_arm)) : words.heading.gates, [
    html`<div class="gates">${gates.map((gate) => gateCard(gate, report, words))}</div>`,
    block(note(words.sentences([words.note.gates, ...ruleSentences(report, words)]))),
  ])
}

export const previousTurnFindings = (report: Report, words: Words): Content => {
  const findings = previousTurnSentences(report, words)
  return findings.length > 0 && titled(words.heading.previousTurn, block(list(findings)))
}
