/** A subagent's file ends with a seal over its text, which tells our own copy from one that the user wrote or edited. */
import { digestOf } from "../../base/text/digest.js"
import { storedFormat } from "../../base/version.js"

export const subagents = { REVIEW: "turnout-reviewer", TEST: "turnout-tester" } as const

const seal = /\n<!-- Added by turnout install, format \d+, digest (-?\d+)\. Once edited, it is left alone\. -->\n$/

export const sealed = (text: string): string =>
  `${text}\n<!-- Added by turnout install, format ${storedFormat}, digest ${digestOf(text)}. Once edited, it is left alone. -->\n`

export const isUntouched = (text: string): boolean => {
  const found = seal.exec(text)
  return found !== null && Number(found[1]) === digestOf(text.slice(0, found.index))
}
