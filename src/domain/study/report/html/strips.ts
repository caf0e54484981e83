import type { Interval } from "../../../base/statistics/Proportion.js"
import type { Gate } from "../../verdict/Gate.js"
import { html, type Markup } from "./markup.js"
import { along, type Scale, scaleOver } from "./scale.js"

export type Limit = Pick<Gate, "bound" | "limit">

/** A figure as a dot, on a line that spans its interval. */
export interface Point extends Interval {
  readonly value: number
}

const allowedSide = (scale: Scale, { bound, limit }: Limit): Markup => {
  const x = along(scale, limit)
  const [start, width] = bound === "at-least" ? [x, 100 - x] : [0, x]
  return html`<rect class="allowed" x="${start}%" width="${width.toFixed(2)}%" height="100%"/><line class="limit" x1="${x}%" x2="${x}%" y2="100%"/>`
}

const dot = (scale: Scale, { value, low, high }: Point): Markup =>
  html`<line class="range" x1="${along(scale, low)}%" x2="${along(scale, high)}%" y1="50%" y2="50%"/><circle cx="${along(scale, value)}%" cy="50%" r="5"/>`

/** The figure is always written out beside a strip, so a screen reader passes over the picture. */
export const strip = (scale: Scale, point: Point | null, limit: Limit | undefined): Markup => {
  const grid = scale.ticks
    .map((tick) => along(scale, tick))
    .map((x) => html`<line class="grid" x1="${x}%" x2="${x}%" y2="100%"/>`)
  return html`<svg class="strip" aria-hidden="true">${grid}${limit && allowedSide(scale, limit)}${point && dot(scale, point)}</svg>`
}

export const axis = (scale: Scale, show: (tick: number) => string): Markup =>
  html`<svg class="axis" aria-hidden="true">${scale.ticks.map((tick) => html`<text x="${along(scale, tick)}%" y="13">${show(tick)}</text>`)}</svg>`

export interface StripPlot {
  readonly title: string | undefined
  readonly rows: ReadonlyArray<{
    readonly name: string
    /** The class that colours the row. */
    readonly tone: string
    readonly point: Point | null
    readonly text: string
  }>
  readonly limit: Limit | undefined
  readonly fromZero: boolean
  readonly tick: (value: number) => string
}

/** Arms side by side on one scale. Nothing, where none of them has the figure. */
export const stripPlot = ({ title, rows, limit, fromZero, tick }: StripPlot): Markup | undefined => {
  const ends = rows.flatMap(({ point }) => (point ? [point.low, point.high] : []))
  if (ends.length === 0) return undefined
  const scale = scaleOver([...ends, ...(limit ? [limit.limit] : []), ...(fromZero ? [0] : [])], 4, 0.02)
  const lines = rows.map(
    ({ name, tone, point, text }) =>
      html`<div class="${tone}"><span>${name}</span>${strip(scale, point, limit)}<b>${text}</b></div>\n`,
  )
  return html`<figure class="strips">${title && html`<figcaption>${title}</figcaption>`}\n${lines}<div>${axis(scale, tick)}</div></figure>\n`
}
