import type { Block, Section, Table } from "../sections/Section.js"
import { type Content, html, type Markup } from "./markup.js"

/** A figure and its bracket may part on a narrow page, but neither breaks inside. */
const figure = (text: string): Content => {
  const [, value, bracket] = /^(.*) (\(.*\))$/.exec(text) ?? []
  return bracket === undefined ? html`<span>${text}</span>` : html`<span>${value}</span> <small>${bracket}</small>`
}

const table = ({ columns: all, rows, grouped }: Table): Markup => {
  const from = grouped ? 1 : 0
  const columns = all.slice(from)
  const cell = (text: string, index: number): Markup => {
    if (index === 0) return html`<th scope="row">${text}</th>`
    return columns[index]?.numeric ? html`<td class="number">${figure(text)}</td>` : html`<td>${text}</td>`
  }
  const row = (cells: ReadonlyArray<string>, index: number): Content => [
    grouped &&
      cells[0] !== rows[index - 1]?.[0] &&
      html`<tr class="group"><th colspan="${columns.length}"><span>${cells[0]}</span></th></tr>\n`,
    html`<tr>${cells.slice(from).map(cell)}</tr>\n`,
  ]
  const head = columns.map(({ title, numeric }) => html`<th scope="col" class="${numeric && "number"}">${title}</th>`)
  return html`<div class="scroll" tabindex="0"><table class="data">
<thead><tr>${head}</tr></thead>
<tbody>${rows.map(row)}</tbody>
</table></div>`
}

export const block = (content: Block): Markup => {
  switch (content.kind) {
    case "text":
      return html`<p>${content.text}</p>`
    case "note":
      return html`<p class="note">${content.text}</p>`
    case "list":
      return html`<ul>${content.items.map((item) => html`<li>${item}</li>`)}</ul>`
    case "table":
      return table(content)
  }
}

export const titled = (title: string, content: Content): Markup =>
  html`<section><h2>${title}</h2>\n${content}</section>\n`

/** A section that shows only its title until it is opened. */
export const folded = (title: string, content: Content): Markup =>
  html`<details><summary><h2>${title}</h2></summary>\n${content}</details>\n`

export const foldedSection = ({ title, blocks }: Section): Content =>
  blocks.length > 0 && folded(title, blocks.map(block))
