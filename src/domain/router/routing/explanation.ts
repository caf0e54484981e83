import type { Candidate, WeightedWord } from "../model/Guess.js"
import { type Decision, isLeftToAgent, type Strategy } from "./Decision.js"
import { pipelineIds, pipelines } from "./Pipeline.js"
import { isSlashCommand, type Screened } from "./screen.js"
import type { Tag } from "./tag.js"

/** A decision, and what stands behind it. */
export interface Explanation extends Decision {
  readonly strategy: Strategy
  readonly stages: ReadonlyArray<string>
  readonly threshold?: number | undefined
  readonly runnersUp?: ReadonlyArray<Candidate>
  readonly words?: ReadonlyArray<WeightedWord>
}

const share = (value: number): string => value.toFixed(2)

const whyUndecided = ({ strategy, pipeline, confidence, matchedRule, threshold = 0 }: Explanation): string => {
  if (strategy === "main-agent") return "the main-agent strategy always asks"
  if (matchedRule === "default") return "no rule matched"
  if (confidence < threshold) return `${share(confidence)} is under the threshold of ${share(threshold)}`
  return pipelines[pipeline].light ? "the local layer could not decide" : `${pipeline} is too heavy to start unasked`
}

const why = (explanation: Explanation, tag: Tag | undefined): string => {
  const { source, matchedRule, threshold = 0 } = explanation
  if (isLeftToAgent(explanation)) return `the agent picks from the table: ${whyUndecided(explanation)}`
  if (source === "system") return "no person typed this, so it is not routed"
  if (source === "explicit") return tag?._tag === "Cancel" ? "the tag cancels, and routing rests" : "the tag says so"
  if (source === "llm") return "the remote layer picked it"
  return `${source === "model" ? "the embedded model" : `the rule ${matchedRule}`} reached the threshold of ${share(threshold)}`
}

export const explanationText = (explanation: Explanation, { text: typed, tag }: Screened): string => {
  const { pipeline, stages, confidence, source, matchedRule, runnersUp = [], words = [] } = explanation
  const rows: ReadonlyArray<readonly [string, string]> = [
    ["why", why(explanation, tag)],
    ["source", `${source}, rule ${matchedRule}, confidence ${share(confidence)}`],
    ["runners-up", runnersUp.map((other) => `${other.pipeline} ${share(other.confidence)}`).join(", ")],
    ["words", words.map(({ text, from }) => (from === "prompt" ? text : `${text} (previous turn)`)).join(", ")],
    ["note", tag?._tag === "Unknown" ? `the tag names no pipeline. Valid: ${pipelineIds.join(", ")}` : ""],
    ["note", isSlashCommand(typed) ? "the hook takes this for a slash command, and does not route it" : ""],
  ]
  const heading = `${pipeline}${isLeftToAgent(explanation) ? " (best guess)" : ""}  ${stages.join(" → ")}`.trimEnd()
  return [heading, ...rows.filter(([, text]) => text).map(([name, text]) => `  ${name.padEnd(11)}${text}`)].join("\n")
}
