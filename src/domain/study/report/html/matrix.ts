import { sum } from "../../../base/statistics/summaries.js"
import * as Show from "../../../base/text/numbers.js"
import type { Report } from "../Report.js"
import { type Matrix, matrixOf } from "../sections/errors.js"
import { note } from "../sections/Section.js"
import type { Words } from "../words/Words.js"
import { block, folded } from "./blocks.js"
import { type Content, html, type Markup } from "./markup.js"

/** Past this many columns, their labels don't fit side by side, and each goes by its row's number. */
const maxNamed = 4

const matrixRow = ({ gold, counts }: Matrix["rows"][number], index: number, numbered: boolean): Markup => {
  const total = sum(counts)
  const cells = counts.map((count, column) => {
    if (count === 0) return html`<td class="zero">·</td>`
    // The root lifts small shares, which the errors are, into view.
    const heat = Math.sqrt(count / total).toFixed(2)
    return html`<td class="${column === index ? "right" : "wrong"}" style="--heat:${heat}">${Show.whole(count)}</td>`
  })
  return html`<tr><th scope="row">${numbered && html`<i>${index + 1}</i>`}${gold}</th>${cells}</tr>\n`
}

export const confusionPlot = (report: Report, words: Words): Content => {
  const matrix = matrixOf(report, words)
  if (matrix === undefined) return undefined
  const numbered = matrix.columns.length > maxNamed
  const head = matrix.columns.map(
    (title, index) =>
      html`<th scope="col" title="${title}">${numbered && index < matrix.rows.length ? html`<i>${index + 1}</i>` : title}</th>`,
  )
  return folded(words.heading.confusion, [
    block(note(words.sentences(matrix.notes))),
    html`<div class="scroll" tabindex="0"><table class="matrix ${!numbered && "named"}">
<thead><tr><th scope="col">${words.column.gold} ↓ ${words.column.predicted} →</th>${head}</tr></thead>
<tbody>${matrix.rows.map((row, index) => matrixRow(row, index, numbered))}</tbody></table></div>`,
  ])
}
