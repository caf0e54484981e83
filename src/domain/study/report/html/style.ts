import { html, type Markup } from "./markup.js"

/** `--tone` is an element's colour: a verdict's, a gate's or an arm's. Colour never carries a meaning alone. */
export const style: Markup = html`<style>
:root { --ink: #1b2330; --soft: #596375; --rule: #e1e5ec; --pass: #17754a; --fail: #b8322a; --tone: #596375; }
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { margin: 0; color: var(--ink); background: #fff; overflow-wrap: break-word;
  font: 15px/1.55 system-ui, -apple-system, "Segoe UI", Roboto, Helvetica, Arial, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif;
  font-feature-settings: "tnum"; }
main { max-width: 1120px; margin: auto; padding: 24px 32px 56px; }
h1 { margin: 12px 0 8px; font-size: 30px; line-height: 1.2; letter-spacing: -.01em; text-wrap: balance; }
h2 { margin: 0 0 8px; font-size: 19px; break-after: avoid; }
h3 { margin: 0; font-size: 15px; line-height: 1.3; }
p, ul { margin: 6px 0; }
ul { padding-left: 20px; }
dl, dd, figure { margin: 0; }
dt, .note, small, .masthead { color: var(--soft); }
section { margin-top: 28px; min-width: 0; }
footer { margin-top: 24px; }
.note { font-size: 13px; }
.masthead { margin: 0 0 14px; }
.masthead b { margin-right: 10px; color: var(--ink); }

.pass { --tone: var(--pass); --tint: #edf8f1; }
.fail { --tone: var(--fail); --tint: #fdf1ef; }
.insufficient-data { --tone: #8a5a00; --tint: #fdf6e4; }
.blocked { --tone: #4b5566; --tint: #f1f3f7; }
.amber { --tone: #c77700; }
.teal { --tone: #0e9494; }
.blue { --tone: #2456d6; }
.violet { --tone: #a45ad0; }
.pink { --tone: #d1498b; }
.incumbent, .guide { --tone: #596375; }
.incumbent:not(.amber) { --tone: #929bab; }

header { display: grid; grid-template: auto auto auto 1fr / minmax(0, 3fr) minmax(0, 2fr); gap: 0 44px; padding: 22px 28px; border-radius: 12px; background: var(--tint); }
header > :is(.badges, h1) { grid-column: 1 / -1; }
header h2 { margin: 10px 0 0; font-size: 13px; color: var(--tone); }
header :is(p, ul) { margin: 2px 0; }
.advice p { font-size: 16px; }
.why { font-size: 14px; }
.scores { grid-area: 3 / 2 / 5; align-self: start; margin-top: 10px; padding: 14px 18px 6px; border-radius: 10px; background: #fff; }
.scores .data { max-width: none; }
.scores tbody th { overflow-wrap: anywhere; }
.scores tbody tr:last-child > * { border: 0; }
.accuracies { display: grid; grid-auto-flow: column; grid-auto-columns: minmax(0, 1fr); gap: 16px; margin-bottom: 8px; }
.accuracies dt { font-size: 13px; }
.accuracies b { font-size: 28px; line-height: 1.15; letter-spacing: -.02em; }
.accuracies small { display: block; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
details { border-bottom: 1px solid var(--rule); }
details:first-child { border-top: 1px solid var(--rule); }
details[open] { padding-bottom: 18px; }
summary { padding: 10px 0; color: var(--soft); cursor: pointer; }
summary h2 { display: inline; margin-left: 4px; font-size: 16px; color: var(--ink); }
.badges { display: flex; flex-wrap: wrap; gap: 8px; font-size: 14px; }
.badges > * { padding: 2px 12px; border: 1px solid var(--tone); border-radius: 99px; color: var(--tone); }
.badges b { color: #fff; background: var(--tone); }
.warning { margin-top: 10px; padding: 10px 28px; border-radius: 12px; background: #fdf6e4; }
.warning b { margin-right: 6px; color: #8a5a00; }

.gates { display: grid; grid-template-columns: repeat(auto-fit, minmax(230px, 1fr)); gap: 14px; margin-bottom: 10px; }
.gates:has(> :nth-child(5)) { grid-template-columns: repeat(auto-fit, minmax(280px, 1fr)); }
article { display: grid; grid-row: span 4; grid-template: subgrid / minmax(0, 1fr); gap: 0; padding: 16px 18px; border: 1px solid var(--rule); border-radius: 12px; }
article .note { margin: 2px 0 0; line-height: 1.35; }
article dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); align-content: start; gap: 0 8px; margin-top: 8px; font-size: 13px; }
article dd { text-align: right; overflow-wrap: anywhere; }
.value { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 0 8px; margin: 8px 0; }
.value b { font-size: 26px; letter-spacing: -.02em; }
.value span { padding: 1px 9px; border-radius: 99px; font-size: 13px; font-weight: 600; color: var(--tone); background: var(--tint); }
.open .value span { background: none; box-shadow: inset 0 0 0 1px var(--tone); }
.gauge { padding: 0 12px; }

svg { display: block; width: 100%; overflow: visible; }
svg text { font-size: 12px; fill: var(--soft); text-anchor: middle; }
svg text.y { text-anchor: end; }
circle { fill: var(--tone); stroke: #fff; stroke-width: 1.5; }
polyline { fill: none; stroke: var(--tone); stroke-width: 1.75; stroke-linejoin: round; vector-effect: non-scaling-stroke; }
polyline.gated { stroke-width: 3; }
polyline.violet { stroke-dasharray: 7 3; }
polyline.guide { stroke-width: 1.25; stroke-dasharray: 2 4; }
.grid { stroke: var(--rule); }
.range { stroke: var(--tone); stroke-width: 3; stroke-linecap: round; opacity: .5; }
.allowed { fill: var(--pass); opacity: .1; }
.limit { stroke: var(--pass); stroke-width: 1.5; }
.strip { height: 28px; }
.axis { height: 18px; }
figure { margin-top: 14px; min-width: 0; }
figcaption { margin-bottom: 4px; font-size: 14px; font-weight: 600; }
.strips { container-type: inline-size; }
.strips div { display: grid; grid-template-columns: 30em minmax(0, 1fr) 5em; align-items: center; column-gap: 14px; font-size: 14px; }
.strips svg { grid-column: 2; }
.strips b { font-weight: 400; text-align: right; white-space: nowrap; }
.strips .gated, .strips .gated b { font-weight: 700; }
@container (max-width: 720px) {
  .strips div { grid-template-columns: minmax(0, 1fr) auto; }
  .strips svg { grid-area: 2 / 1 / 3 / 3; width: calc(100% - 32px); height: 18px; margin: -2px 16px 14px; }
}
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 300px), 1fr)); gap: 0 40px; }
.chart div { padding: 10px 10px 22px 44px; }
.chart div > svg { height: 210px; }
.chart p { margin: 0 10px 0 44px; font-size: 13px; text-align: center; color: var(--soft); }
.legend { display: flex; flex-wrap: wrap; gap: 2px 20px; padding: 0; font-size: 13px; list-style: none; }
.legend li::before { content: ""; display: inline-block; width: 20px; margin-right: 6px; border-top: 3px solid var(--tone); vertical-align: middle; }
.legend .violet::before { border-top-style: dashed; }
.legend .guide::before { border-top: 2px dotted var(--tone); }

.scroll { margin: 10px 0; overflow-x: auto; }
table { border-collapse: collapse; font-size: 13.5px; line-height: 1.35; }
th { font-weight: 400; text-align: left; word-break: keep-all; }
thead th { font-size: 12.5px; color: var(--soft); vertical-align: bottom; }
.data { width: 100%; }
.data:not(:has(th:nth-child(3))) { max-width: 30em; }
.data :is(th, td) { max-width: 32em; padding: 7px 14px 7px 0; border-bottom: 1px solid var(--rule); }
.data tbody :is(th, td) { vertical-align: baseline; }
.data thead th { border-bottom-color: #aab2c0; }
.data tr > :last-child { padding-right: 0; }
.data .group th { padding-top: 14px; font-weight: 600; }
.group span { position: sticky; left: 0; }
.number { text-align: right; }
.number > * { white-space: nowrap; }
.number + :not(.number) { padding-left: 14px; }
small { font-size: .88em; }
.matrix tbody th { max-width: 26em; padding: 4px 14px 4px 0; }
.matrix td, .matrix thead th + th { width: 52px; min-width: 30px; height: 36px; padding: 2px 4px; border: 2px solid #fff; text-align: center; vertical-align: middle; }
.named thead th + th { width: 13em; max-width: 13em; overflow-wrap: anywhere; }
.matrix thead th { vertical-align: middle; }
.matrix:not(.named) tbody th { padding-left: 2em; }
.matrix tbody i { float: left; margin-left: -2em; }
.matrix i { font-style: normal; font-weight: 700; color: var(--soft); }
.zero { color: #aab2c0; background: #f6f7fa; }
.right { background: rgb(23 140 84 / calc(var(--heat) * .45)); }
.wrong { background: rgb(226 66 50 / calc(var(--heat) * .75)); }

/* In a crowded table every bracket goes below its figure, not only those that happen not to fit. */
@media print, (max-width: 1000px) {
  .data:has(th:nth-child(6)) small { display: block; }
}
@media screen and (max-width: 640px) {
  main { padding: 16px 16px 40px; }
  .masthead { margin-bottom: 8px; }
  header { display: block; padding: 14px; }
  h1 { margin: 8px 0 0; font-size: 20px; text-wrap: wrap; }
  .advice p { font-size: 14px; line-height: 1.4; }
  .scores { padding: 10px 12px 1px; }
  .accuracies { margin: 0; }
  .accuracies b { font-size: 22px; }
  .scores .scroll { margin: 2px 0; }
  .scores .data :is(th, td) { padding-block: 4px; }
  .warning { padding: 10px 18px; }
  section .data tr > :not(.number) { min-width: 10em; }
  table { font-size: 12.5px; }
  .matrix tbody th { padding-right: 6px; }
  .matrix:not(.named) tbody th { min-width: 15em; }
  tr:not(.group) > :first-child { position: sticky; left: 0; max-width: 15em; background: #fff; }
  /* A shadow at the edge shows that a table goes on. */
  .scroll { background: linear-gradient(to left, #fff 50%, #fff0) right / 40px 100% no-repeat local, linear-gradient(to left, #1b233029, #1b233000) right / 14px 100% no-repeat; }
}
@page { margin: 14mm; @bottom-right { content: counter(page) " / " counter(pages); font: 9px system-ui, sans-serif; color: #596375; } }
@media print {
  body { font-size: 13px; }
  main { padding: 0; }
  h1 { font-size: 22px; }
  h2 { font-size: 16px; }
  .note { font-size: 10.5px; }
  section { margin-top: 22px; }
  header, article, figure, tr, .note, .gates, .pair, .matrix { break-inside: avoid; }
  h2 + .note, .group { break-after: avoid; }
  .scroll + .note, .legend { break-before: avoid; }
  section .gates:has(article) { grid-template-columns: 1fr 1fr; }
  .scroll { overflow: visible; }
  details::details-content { content-visibility: visible; }
  summary { list-style: none; break-after: avoid; }
  .strips div, figcaption { font-size: 12px; }
  .strip { height: 22px; }
  table, thead th { font-size: 10px; }
  .data :is(th, td) { max-width: 18em; padding: 4px 8px 4px 0; }
}
</style>`
