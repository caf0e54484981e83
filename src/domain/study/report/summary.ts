import * as Show from "../../base/text/numbers.js"
import { adviceSentences } from "./advice.js"
import { provenanceSentences, rightByLabel, verdictLine, worstLabels } from "./overview.js"
import type { Report } from "./Report.js"
import { previousTurnSentences } from "./reasons.js"
import { namedArms } from "./sections/Section.js"
import { type Words, wordsFor } from "./words/Words.js"

export const reportFiles = { json: "report.json", markdown: "report.md", html: "report.html" } as const

/** A heading with its lines indented. Nothing where there are no lines. */
export const headed = (heading: string, lines: ReadonlyArray<string>): ReadonlyArray<string> =>
  lines.length > 0 ? [heading, ...lines.map((line) => `  ${line}`)] : []

/** Joins groups of lines, with a blank line between them. */
export const paragraphs = (groups: ReadonlyArray<ReadonlyArray<string>>): string =>
  groups
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")

const accuracyLines = (report: Report, words: Words): ReadonlyArray<string> => {
  const question = report.meta.setup.questions[0].name
  const arms = namedArms(report, words).filter(({ n }) => n > 0)
  return headed(
    words.labelled(words.column.accuracy, question),
    arms.map(({ accuracy, name }) => `${Show.percent(accuracy[question]).padStart(6)}  ${name}`),
  )
}

const worstLabelLines = (report: Report, words: Words): ReadonlyArray<string> =>
  headed(
    words.column.worstLabels,
    rightByLabel(report, worstLabels(report, 3), words).rows.map(([label = "", own = "", base]) =>
      words.labelled(label, base === undefined ? own : words.term.againstIncumbent(own, base)),
    ),
  )

/** What a command prints of a report, and of the folder that it wrote it to. It repeats no warning that was `given`. */
export const summary = (report: Report, folder?: string, given: ReadonlyArray<string> = []): string => {
  const { meta } = report
  const words = wordsFor(meta.setup)
  const files = words.list([reportFiles.html, reportFiles.markdown, reportFiles.json])
  return paragraphs([
    headed(verdictLine(report, words), report.reasons),
    meta.warnings
      .filter((warning) => !given.includes(warning))
      .map((warning) => words.labelled(words.heading.warning, warning)),
    accuracyLines(report, words),
    worstLabelLines(report, words),
    previousTurnSentences(report, words),
    headed(
      words.heading.deviations,
      meta.deviations.filter((each) => !meta.warnings.includes(each)),
    ),
    headed(words.heading.next, adviceSentences(report, words)),
    [...provenanceSentences(report, words), ...(folder === undefined ? [] : [words.written(files, folder)])],
  ])
}
