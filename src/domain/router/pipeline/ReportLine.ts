/** Reads the `[turnout: …]` lines at the end of an agent's reply. When in doubt a line is no report. */

import { fenceAfter } from "../../base/text/prose.js"
import { type PipelineId, pipelineNamed } from "../routing/Pipeline.js"
import type { StageName } from "./Stage.js"

export type ReportLine =
  | { readonly _tag: "Route"; readonly pipeline: PipelineId }
  | { readonly _tag: "Pass"; readonly stage: StageName }
  | { readonly _tag: "Fail"; readonly stage: StageName }
  | { readonly _tag: "Skip"; readonly stage: StageName; readonly reason: string }
  | { readonly _tag: "Wait" }

/** More than a whole pipeline could need: such a reply lists reports, and doesn't make them. */
const mostReports = 24
const longestLine = 1000

const brackets =
  /\\?[[［【][ \t\u00a0\u3000*_`]{0,16}turnout[ \t\u00a0\u3000*_`]{0,16}[:：]((?:[^[\]［］【】\n]|\[\w{0,20}\]){0,300})[\]］】]/gi
/** Markdown, punctuation, arrows and emoji. */
const decoration =
  /^(?:[\s*_`#>•.,;。!！\u200b\u2190-\u2bff]|\ufe0f|[\ud83c-\ud83e][\udc00-\udfff]|[+-](?=\s)|\d{1,2}[.)])*$/
const label = /^[\s*_#-]*(?:route|report|result|status|verdict|路由|回[報报]|[結结]果)[\s*_]*[:：][\s*_`]*$/i
const endOfSentence = /(?<!\be\.g|\bi\.e)[.!?。！？✅✓✔][\s*_`]*$/
const fence = /^\s*(?:`{3,}|~{3,})\w*\s*$/
const blankOrRule = /^[\s*_-]*$/
const isQuoted = (line: string): boolean => line.trimStart().startsWith(">")

/** Words that bring in a report as something denied, promised or quoted. "Here is my report:" has none. */
const citing =
  /\b(?:cannot|not|would|will|example|format|says?|said|wrote|log|output)\b|n['’]t\b|不能|[無无]法|[將将][會会]|例如|格式|日[誌志]|[輸输]出|[說说]/i

/** The last line of `turnout check` stands among the reports, and is none. */
const isReceipt = (inside: string): boolean => /^[\s*_`]*check[\s*_`]/i.test(inside)

const reportOf = (inside: string): ReportLine | undefined => {
  // An underscore inside a word may be part of a name in a skip's reason.
  const text = inside.replace(/[*`\\]|\b_+|_+\b/g, "").trim()
  if (/^wait\b/i.test(text)) return { _tag: "Wait" }
  const [, route] = /^route[\s:：—–-]+(.*?)[.。]?$/i.exec(text) ?? []
  if (route !== undefined) {
    const pipeline = pipelineNamed(route)
    return pipeline && { _tag: "Route", pipeline }
  }
  const [, name, rest = ""] = /^([\w-]{1,24}?)[\s:：—–-]+((?:pass|fail|skip)\b.*?)[.。]?$/i.exec(text) ?? []
  if (name === undefined || isReceipt(text)) return undefined
  const stage = name.toUpperCase()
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
    if (ending === undefined || ![decoration, label, endOfSentence].some((lead) => lead.test(ending.words))) break
    insides.unshift(...ending.insides)
  }
  return [insides, lines.slice(0, count)]
}

/** Whether a line brings in what follows it as a citation. */
const cites = (line: string, isSetOff: boolean): boolean => {
  const sentence =
    line
      .slice(-200)
      .split(/[.!。！]\s/)
      .at(-1) ?? ""
  const leadsIn = /[:：][\s*_]*$/.test(sentence) || (isSetOff && !endOfSentence.test(sentence))
  return leadsIn && citing.test(sentence)
}

/** Models often open a reply with the route line, and close it with the report. A route passes nothing. */
const openingRoute = ([first = ""]: ReadonlyArray<string>): ReadonlyArray<ReportLine> => {
  const ending = isQuoted(first) ? undefined : endingOf(first)
  const standsAlone = ending !== undefined && (decoration.test(ending.words) || label.test(ending.words))
  return standsAlone
    ? ending.insides.flatMap((inside) => reportOf(inside) ?? []).filter(({ _tag }) => _tag === "Route")
    : []
}

/** Two verdicts on one stage in a row are the brief's menu, copied out. */
const isMenu = (reports: ReadonlyArray<ReportLine>): boolean =>
  reports.some((report, index) => {
    const next = reports[index + 1]
    return report._tag === "Pass" && next?._tag !== "Pass" && next && "stage" in next && next.stage === report.stage
  })

const filledLines = (text: string): ReadonlyArray<string> => text.split("\n").filter((line) => !blankOrRule.test(line))

/** The reports that a reply ends with, in order. */
export const reportsIn = (reply: string): ReadonlyArray<ReportLine> => {
  if (reply.search(brackets) < 0) return []
  const lines = filledLines(reply)
  const last = lines.at(-1) ?? ""
  const isFenced = fence.test(last)
  const [insides, before] = closingBrackets(isFenced ? lines.slice(0, -1) : lines)
  // A code block around the reports is only markdown. One that holds anything else is pasted output.
  if (isFenced && !fence.test(before.at(-1) ?? "")) return []
  const lead = isFenced ? before.slice(0, -1) : before
  const isInCode = lead.reduce(fenceAfter, undefined) !== undefined
  if (isInCode || insides.length > mostReports) return []
  const reports = insides.flatMap((inside) => reportOf(inside) ?? [])
  if (reports.length === 0 || isMenu(reports)) return []
  // "I can't go on until you choose:" reads like a citation, and a wait that is taken wrongly costs nothing.
  // Words that lead into a receipt, such as "Its output:", are about the receipt.
  if (!isReceipt(insides[0] ?? "") && cites(lead.at(-1) ?? "", isFenced || isQuoted(last)))
    return reports.filter(({ _tag }) => _tag === "Wait")
  return reports.some(({ _tag }) => _tag === "Route") ? reports : [...openingRoute(lead), ...reports]
}

/** A reply as the user reads it. */
export const withoutReports = (reply: string): string =>
  reply.search(brackets) < 0 ? reply : reply.replace(brackets, "").trimEnd()

const optionOrItsDetail = /^\s*(?:[-*•]|\(?[\da-z]{1,2}[.)、])\s*\S|^\s{2}/i
const question = /[^\s=(]\?(?:[\s*_)"”]|$)|？|[嗎吗呢]。?[\s*_]*$/

/**
 * Whether the reply ends by asking the user something, with a sentence or a list of options after it or not. To take
 * a rhetorical question for one costs little: the stage is still owed.
 */
export const endsWithQuestion = (reply: string): boolean => {
  const lines = filledLines(withoutReports(reply.slice(-4 * longestLine)))
  const candidates = [lines.at(-1), lines.findLast((line) => !optionOrItsDetail.test(line))]
  return candidates.some((line) => question.test(line?.slice(-160) ?? ""))
}
