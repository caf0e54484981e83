import { printable } from "../../base/text/printable.js"
import { adviceSentences } from "./advice.js"
import { headline, rightByLabel, verdictLine, worstLabels } from "./overview.js"
import type { Report } from "./Report.js"
import { previousTurnSentences } from "./reasons.js"
import { calibrationSection, thetaSection } from "./sections/confidence.js"
import { cutoffsSection, gatesSection } from "./sections/decision.js"
import { confusionSection, errorsSection, labelsSection } from "./sections/errors.js"
import { comparisonsSection, figuresSection, groupSection, watchSection } from "./sections/figures.js"
import { anchorSection, deviationsSection, recordSection } from "./sections/record.js"
import { type Block, list, type Section, text } from "./sections/Section.js"
import { type Words, wordsFor } from "./words/Words.js"

/** One line that renders as itself. An underscore inside a word marks nothing up, so `new_event` stays readable. */
const escaped = (plain: string): string =>
  printable(plain)
    .replace(/\s+/g, " ")
    .replace(/[\\`*[\]|~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^(?:#|[+-](?= ))|\$(?![\d.]+$)/gu, "\\$&")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")

const tableRow = (cells: ReadonlyArray<string>): string => `| ${cells.join(" | ")} |`

const block = (content: Block): string => {
  switch (content.kind) {
    case "text":
    case "note":
      return escaped(content.text)
    case "list":
      return content.items.map((item) => `- ${escaped(item)}`).join("\n")
    case "table":
      return [
        tableRow(content.columns.map(({ title }) => escaped(title))),
        tableRow(content.columns.map(({ numeric }) => (numeric ? "---:" : "---"))),
        ...content.rows.map((cells) => tableRow(cells.map(escaped))),
      ].join("\n")
  }
}

const section = ({ title, blocks }: Section): ReadonlyArray<string> =>
  blocks.length > 0 ? [`## ${escaped(title)}`, ...blocks.map(block)] : []

const adviceSection = (report: Report, words: Words): Section => {
  const labels = worstLabels(report, 3)
  const advice = text(words.sentences(adviceSentences(report, words)))
  return {
    title: words.heading.next,
    blocks: labels.length > 0 ? [advice, rightByLabel(report, labels, words)] : [advice],
  }
}

const sections = [
  gatesSection,
  adviceSection,
  figuresSection,
  cutoffsSection,
  comparisonsSection,
  groupSection("by_previous_turn"),
  groupSection("by_stratum"),
  groupSection("by_gold_source"),
  watchSection,
  thetaSection,
  calibrationSection,
  labelsSection,
  confusionSection,
  errorsSection,
  anchorSection,
  recordSection,
  deviationsSection,
]

export const markdown = (report: Report): string => {
  const { meta } = report
  const words = wordsFor(meta.setup)
  const parts = [
    `# ${escaped(verdictLine(report, words))}`,
    escaped(words.labelled(words.heading.study, meta.setup.title)),
    `**${escaped(headline(report, words))}**`,
    ...meta.warnings.map((warning) => `> ${escaped(words.labelled(words.heading.warning, warning))}`),
    ...[list(report.reasons), ...previousTurnSentences(report, words).map(text)].map(block),
    ...sections.flatMap((make) => section(make(report, words))),
    escaped(words.note.recompute),
  ]
  return `${parts.join("\n\n")}\n`
}
