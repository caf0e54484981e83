import { provenanceSentences, verdictLine } from "../overview.js"
import type { Report } from "../Report.js"
import { cutoffsSection } from "../sections/decision.js"
import { errorsSection, labelsSection } from "../sections/errors.js"
import { comparisonsSection, figuresSection, groupSection, watchSection } from "../sections/figures.js"
import { anchorSection, recordSection } from "../sections/record.js"
import { list, type Section } from "../sections/Section.js"
import { type Words, wordsFor } from "../words/Words.js"
import { block, foldedSection, titled } from "./blocks.js"
import { type Content, html } from "./markup.js"
import { confusionPlot } from "./matrix.js"
import { calibrationPlot, latencyPlot, sideBySide, thetaPlots } from "./plots.js"
import { style } from "./style.js"
import { firstScreen, gateCards, previousTurnFindings } from "./verdict.js"

type Part = (report: Report, words: Words) => Content

const tables =
  (make: (report: Report, words: Words) => Section): Part =>
  (report, words) =>
    foldedSection(make(report, words))

const deviations: Part = ({ meta }, words) =>
  meta.deviations.length > 0 && titled(words.heading.deviations, block(list(meta.deviations)))

const shown: ReadonlyArray<Part> = [firstScreen, gateCards, previousTurnFindings, deviations]

const foldedAway: ReadonlyArray<Part> = [
  tables(labelsSection),
  confusionPlot,
  tables(errorsSection),
  tables(watchSection),
  sideBySide,
  tables(figuresSection),
  tables(comparisonsSection),
  tables(cutoffsSection),
  thetaPlots,
  calibrationPlot,
  latencyPlot,
  tables(groupSection("by_previous_turn")),
  tables(groupSection("by_stratum")),
  tables(groupSection("by_gold_source")),
  tables(anchorSection),
  tables(recordSection),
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
${shown.map((part) => part(report, words))}
<section>${foldedAway.map((part) => part(report, words))}</section>
<footer class="note">${words.sentences([...provenanceSentences(report, words), words.note.recompute])}</footer>
</main></body>
</html>
`.source
}
