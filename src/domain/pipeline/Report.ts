/** Reads the `[turnout: …]` lines at the end of an agent's reply. When in doubt a line is no report. */
import { type PipelineId, pipelineNamed, type Stage, stages } from "../routing/Pipeline.js"
import { fenceAfter } from "../text/prose.js"

export type Report =
  | { readonly _tag: "Route"; readonly pipeline: PipelineId }
  | { readonly _tag: "Pass"; readonly stage: Stage }
  | { readonly _tag: "Fail"; readonly stage: Stage }
  | { readonly _tag: "Skip"; readonly stage: Stage; readonly reason: string }
  | { readonly _tag: "Wait" }

/** More than a whole pipeline could need: such a reply lists reports, and doesn't make them. */
const mostReports = 24
const longestLine = 1000

const brackets = /\\?[[［【][ \t*_`]{0,6}turnout[ \t]{0,4}[:：]([^[\]［］【】\n]{0,300})[\]］】]/gi
const decoration = /^(?:[\s*_`#>+•.,;。!✅✓✔-]|\d{1,2}[.)])*$/
const endOfSentence = /[.!?。！？✅✓✔][\s*_`]*$/
const fence = /^\s*(?:`{3,}|~{3,})\w*\s*$/
const blankOrRule = /^[\s*_-]*$/
const isQuoted = (line: string): boolean => line.trimStart().startsWith(">")

const reportOf = (inside: string): Report | undefined => {
  const text = inside.replace(/[*`\\]/g, "").trim()
  if (/^wait\b/i.test(text)) return { _tag: "Wait" }
  const [, first = "", rest = ""] = /^(\w+)[\s:：]+(.*)$/.exec(text) ?? []
  if (first.toLowerCase() === "route") {
    const pipeline = pipelineNamed(rest)
    return pipeline && { _tag: "Route", pipeline }
  }
  const stage = stages.find((name) => name === first.toUpperCase())
  if (stage === undefined) return undefined
  // A pass stands alone: "pass or fail" and "pass once CI is green" are none.
  if (/^pass$/i.test(rest)) return { _tag: "Pass", stage }
  if (/^fail\b/i.test(rest)) return { _tag: "Fail", stage }
  const [, reason] = /^skip\b[\s:：,，—–-]*(.*)$/i.exec(rest) ?? []
  return reason === undefined ? undefined : { _tag: "Skip", stage, reason }
}

/** The brackets that end a line, and the words before them. Undefined where the line ends otherwise. */
const endingOf = (line: string): { readonly words: string; readonly insides: ReadonlyArray<string> } | undefined => {
  const [words = "", ...parts] = line.slice(-longestLine).split(brackets)
  const between = parts.filter((_, index) => index % 2 === 1)
  if (parts.length === 0 || !between.every((text) => decoration.test(text))) return undefined
  return { words, insides: parts.filter((_, index) => index % 2 === 0) }
}

/** The insides of the last lines' brackets, and the lines that stand before them. */
const closingBrackets = (lines: ReadonlyArray<string>): readonly [ReadonlyArray<string>, ReadonlyArray<string>] => {
  const insides: Array<string> = []
  const endsQuoted = isQuoted(lines.at(-1) ?? "")
  let count = lines.length
  for (; count > 0 && insides.length <= mostReports; count--) {
    const line = lines[count - 1] ?? ""
    const ending = isQuoted(line) === endsQuoted ? endingOf(line) : undefined
    if (ending === undefined) break
    const standsAlone = decoration.test(ending.words)
    if (standsAlone || endOfSentence.test(ending.words)) insides.unshift(...ending.insides)
    if (!standsAlone) break
  }
  return [insides, lines.slice(0, count)]
}

/** Two verdicts on one stage in a row are the brief's menu, copied out. */
const isMenu = (reports: ReadonlyArray<Report>): boolean =>
  reports.some((report, index) => {
    const next = reports[index + 1]
    return report._tag === "Pass" && next?._tag !== "Pass" && next && "stage" in next && next.stage === report.stage
  })

const filledLines = (text: string): ReadonlyArray<string> => text.split("\n").filter((line) => !blankOrRule.test(line))

/** The reports that a reply ends with, in order. */
export const reportsIn = (reply: string): ReadonlyArray<Report> => {
  if (reply.search(brackets) < 0) return []
  const lines = filledLines(reply)
  const last = lines.at(-1) ?? ""
  const isFenced = fence.test(last)
  const [insides, before] = closingBrackets(isFenced ? lines.slice(0, -1) : lines)
  // A code block around the reports is only markdown. One that holds anything else is pasted output.
  if (isFenced && !fence.test(before.at(-1) ?? "")) return []
  const lead = isFenced ? before.slice(0, -1) : before
  const isCitation = (isFenced || isQuoted(last)) && /[:：]\W{0,4}$/.test(lead.at(-1)?.slice(-8) ?? "")
  const isInCode = lead.reduce(fenceAfter, undefined) !== undefined
  if (isCitation || isInCode || insides.length > mostReports) return []
  const reports = insides.flatMap((inside) => reportOf(inside) ?? [])
  return isMenu(reports) ? [] : reports
}

/** A reply as the user reads it. */
export const withoutReports = (reply: string): string =>
  reply.search(brackets) < 0 ? reply : reply.replace(brackets, "").trimEnd()

const option = /^\s*(?:[-*•]|\(?[\da-z]{1,2}[.)、])\s*\S/i
const questionMark = /(?:[?？]|[嗎吗呢]。?)[\s*_)）"”」]*$/

/** Whether the reply ends by asking the user something, with or without a list of options after it. */
export const endsWithQuestion = (reply: string): boolean => {
  const lines = filledLines(withoutReports(reply.slice(-4 * longestLine)))
  const candidates = [lines.at(-1), lines.findLast((line) => !option.test(line))]
  return candidates.some((line) => questionMark.test(line?.slice(-20) ?? ""))
}
