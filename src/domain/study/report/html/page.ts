import type { Report } from "../Report.js"
import { nextSection } from "../sections/decision.js"
import { errorsSection } from "../sections/errors.js"
import { comparisonsSection, figuresSection, groupSection, watchSection } from "../sections/figures.js"
import { anchorSection, deviationsSection, recordSection } from "../sections/record.js"
import { verdictLine } from "../summary.js"
import { wordsFor } from "../words/Words.js"
import { section } from "./blocks.js"
import { html } from "./markup.js"
import { confusionPlot } from "./matrix.js"
import { calibrationPlot, latencyPlot, sideBySide, thetaPlots } from "./plots.js"
import { style } from "./style.js"
import { gateCards, verdictBanner } from "./verdict.js"

const tables = [
  errorsSection,
  watchSection,
  figuresSection,
  comparisonsSection,
  groupSection("by_previous_turn"),
  groupSection("by_stratum"),
  groupSection("by_gold_source"),
  anchorSection,
  recordSection,
  deviationsSection,
]

/** One file with no script. Its policy forbids the browser to fetch or run anything, whatever a label holds. */
export const page = (report: Report): string => {
  const { title } = report.meta.setup
  const words = wordsFor(report.meta.setup)
  return html`<!doctype html>
<html lang="${words.tag}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${verdictLine(report, words)} · ${title}</title>
${style}
</head>
<body><main>
<p class="masthead"><b>turnout</b> ${words.labelled(words.heading.study, title)}</p>
${verdictBanner(report, words)}
${gateCards(report, words)}
${section(nextSection(report, words))}
${sideBySide(report, words)}
${thetaPlots(report, words)}
<div class="pair">${calibrationPlot(report, words)}${latencyPlot(report, words)}</div>
${confusionPlot(report, words)}
${tables.map((make) => section(make(report, words)))}
<footer class="note">${words.note.recompute}</footer>
</main></body>
</html>
`.source
}
