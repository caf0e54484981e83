import * as Show from "../../../base/text/numbers.js"
import { armName } from "../../Variant.js"
import type { Gate } from "../../verdict/Gate.js"
import { comparesArms, gateText } from "../gateText.js"
import type { Report } from "../Report.js"
import { doubtSentences, gateSentence, obstacleSentences, previousTurnSentences, ruleSentences } from "../reasons.js"
import { note } from "../sections/Section.js"
import type { Words } from "../words/Words.js"
import { block, titled } from "./blocks.js"
import { type Content, html, type Markup } from "./markup.js"
import { scaleOver } from "./scale.js"
import { axis, strip } from "./strips.js"

/** Who is compared with whom, and on how much. */
const contenders = ({ meta, arms }: Report, words: Words): Content => {
  const facts = [meta.gated_arm, "incumbent/V0"].flatMap((key) => {
    const arm = meta.setup.arms.find((each) => armName(each) === key)
    return arm
      ? [[words.armName(arm.role, arm.variant), [...new Set([arm.backend, arm.model ?? arm.backend])].join(" · ")]]
      : []
  })
  const all = [...facts, [words.column.n, Show.whole(meta.gated_arm && arms[meta.gated_arm]?.n)]]
  return html`<dl>${all.map(([term, value]) => html`<div><dt>${term}</dt><dd>${value}</dd></div>`)}</dl>`
}

const findings = ({ meta, verdict }: Report, words: Words): ReadonlyArray<string> => {
  const missed = meta.gates.filter(({ holds }) => !holds).map((gate) => gateSentence(gate, meta, words))
  const decisive = missed.length > 0 ? missed : [words.gate.allHold]
  return [
    ...(meta.obstacles.length > 0 ? obstacleSentences(meta, words) : decisive),
    ...(verdict === "blocked" ? [] : previousTurnSentences(meta, words)),
  ]
}

export const verdictBanner = (report: Report, words: Words): Markup => {
  const { meta, verdict, settled } = report
  const doubts = doubtSentences(meta, words)
  return html`<header class="${verdict}">
<p class="badges"><b>${words.labelled(words.heading.verdict, words.verdict[verdict])}</b>${
    (settled ? meta.obstacles.length === 0 : doubts.length > 0) &&
    html`<span>${settled ? words.settled : words.unsettled}</span>`
  }</p>
<h1>${words.headline[verdict]}</h1>
${findings(report, words).map((finding) => html`<p>${finding}</p>`)}
${doubts.length > 0 && html`<p class="doubt">${words.sentences(doubts)}</p>`}
${contenders(report, words)}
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
  return html`<article class="${state}">
<div><h3>${text.name}</h3><p class="note">${words.gate.asks[gate.name]}</p></div>
<p class="value"><b>${text.value}</b> <span>${sign} ${text.result}</span></p>
<div class="gauge">${gauge(gate)}</div>
<dl><dt>${words.column.limit}</dt><dd>${text.limit}</dd><dt>${words.column.interval}</dt><dd>${text.interval}</dd><dt>${words.column.basis}</dt><dd>${text.parts}</dd></dl>
</article>\n`
}

export const gateCards = (report: Report, words: Words): Content =>
  report.meta.gates.length > 0 &&
  titled(words.heading.gates, [
    html`<div class="gates">${report.meta.gates.map((gate) => gateCard(gate, report, words))}</div>`,
    block(note(words.sentences([words.note.gates, ...ruleSentences(report, words)]))),
  ])
