import { html, type Markup } from "./markup.js"
import { along, type Scale } from "./scale.js"

export interface Axis {
  readonly title: string
  readonly scale: Scale
  readonly tick: (value: number) => string
}

export interface Series {
  /** The class that colours it. */
  readonly tone: string
  readonly points: ReadonlyArray<readonly [x: number, y: number]>
}

export interface Chart {
  readonly x: Axis
  readonly y: Axis
  readonly lines: ReadonlyArray<Series>
  /** Dots, each on an upright line that spans its interval. */
  readonly dots?: ReadonlyArray<{ x: number; y: number; low: number; high: number; tone: string; title: string }>
}

export const chart = ({ x, y, lines, dots = [] }: Chart): Markup => {
  const left = (value: number): number => along(x.scale, value)
  const top = (value: number): string => (100 - along(y.scale, value)).toFixed(2)
  const across = y.scale.ticks.map(
    (tick) =>
      html`<line class="grid" x2="100%" y1="${top(tick)}%" y2="${top(tick)}%"/><text class="y" x="-8" y="${top(tick)}%" dy="4">${y.tick(tick)}</text>`,
  )
  const below = x.scale.ticks.map((tick) => html`<text x="${left(tick)}%" y="100%" dy="18">${x.tick(tick)}</text>`)
  const curves = lines.map(
    ({ tone, points }) =>
      html`<polyline class="${tone}" points="${points.map(([px, py]) => `${left(px)},${top(py)} `)}"/>`,
  )
  const marks = dots.map(
    (dot) =>
      html`<g class="${dot.tone}"><title>${dot.title}</title><line class="range" x1="${left(dot.x)}%" x2="${left(dot.x)}%" y1="${top(dot.low)}%" y2="${top(dot.high)}%"/><circle cx="${left(dot.x)}%" cy="${top(dot.y)}%" r="4.5"/></g>`,
  )
  return html`<figure class="chart"><figcaption>${y.title}</figcaption>
<div><svg role="img" aria-label="${y.title} / ${x.title}">${across}${below}<svg viewBox="0 0 100 100" preserveAspectRatio="none">${curves}</svg>${marks}</svg></div>
<p>${x.title}</p></figure>\n`
}
