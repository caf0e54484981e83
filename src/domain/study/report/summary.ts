import * as Show from "../../base/text/numbers.js"
import type { Report } from "./Report.js"
import { previousTurnSentences } from "./reasons.js"
import { adviceSentences } from "./sections/decision.js"
import { namedArms } from "./sections/Section.js"
import { type Words, wordsFor } from "./words/Words.js"

export const reportFiles = { json: "report.json", markdown: "report.md", html: "report.html" } as const

export const verdictLine = ({ verdict, settled }: Report, words: Words): string => {
  const line = words.labelled(words.heading.verdict, words.verdict[verdict])
  return settled || verdict === "blocked" ? line : `${line} · ${words.unsettled}`
}

const accuracyLines = (report: Report, words: Words): ReadonlyArray<string> => {
  const question = report.meta.setup.questions[0].name
  const arms = namedArms(report, words).filter(({ n }) => n > 0)
  const lines = arms.map(({ accuracy, name }) => `  ${Show.percent(accuracy[question]).padStart(6)}  ${name}`)
  return lines.length > 0 ? [words.labelled(words.column.accuracy, question), ...lines] : []
}

/** What a command prints of a report, and of the folder that it wrote it to. */
export const summary = (report: Report, folder?: string): string => {
  const { meta } = report
  const words = wordsFor(meta.setup)
  const files = words.list([reportFiles.html, reportFiles.markdown, reportFiles.json])
  return [
    [verdictLine(report, words), ...report.reasons.map((reason) => `  ${reason}`)],
    meta.warnings.map((warning) => words.labelled(words.heading.warning, warning)),
    accuracyLines(report, words),
    report.verdict === "blocked" ? [] : [...previousTurnSentences(meta, words), ...adviceSentences(report, words)],
    folder === undefined ? [] : [words.written(files, folder)],
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")
}
