import { type Decision, explicitDecision, systemDecision } from "./Decision.js"
import { typedPart } from "./systemText.js"
import { findTag, type Tag } from "./tag.js"

/** A prompt after the two checks that every strategy starts with. */
export interface Screened {
  /** What a person typed, less any system text. */
  readonly text: string
  readonly tag: Tag | undefined
  /** Set where the checks settle it, and no strategy is asked. */
  readonly decision: Decision | undefined
}

const decisionOf = (tag: Tag | undefined): Decision | undefined => {
  if (tag === undefined || tag._tag === "Unknown") return undefined
  return explicitDecision(tag._tag === "Pipeline" ? tag.pipeline : "chat")
}

export const screen = (prompt: string): Screened => {
  const text = typedPart(prompt)
  if (text === undefined) return { text: "", tag: undefined, decision: systemDecision }
  const tag = findTag(text)
  return { text, tag, decision: decisionOf(tag) }
}

/** `/compact` and `/plugin:skill args` are commands; `/api/users returns 500` is a prompt. */
export const isSlashCommand = (text: string): boolean => /^\/[^\s/.]+(?:\s|$)/.test(text.trimStart())
