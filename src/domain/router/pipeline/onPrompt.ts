/** What a person's prompt does to a session. System text never gets here: it changes nothing. */

import { languageOf } from "../../base/text/languageOf.js"
import { type HostId, hosts } from "../hosts/Host.js"
import { type Decision, isLeftToAgent } from "../routing/Decision.js"
import type { Settings } from "../routing/Settings.js"
import type { Tag } from "../routing/tag.js"
import { planAtPrompt } from "./plan.js"
import { pastPlanning, type Run, startRun } from "./Run.js"
import { reset, resetKeepingClassification, type Session, takesPrompts } from "./Session.js"
import { abandon, begin, cancel, change, count, notify, running, stay, type Transition } from "./Transition.js"

export interface Prompted {
  readonly host: HostId
  readonly cwd: string | undefined
  /** Milliseconds since the epoch. */
  readonly at: number
  /** What the person typed, less the tag. */
  readonly words: string
  readonly isCommand: boolean
  readonly planMode: boolean
  readonly tag: Tag | undefined
  /** Undefined for a prompt that is not routed, such as a slash command. */
  readonly decision: Decision | undefined
}

/** A gap wider than any hook may run for means that the clock was set back. */
const longestOverlapMillis = 60_000

const isOvertaken = (session: Session, at: number): boolean =>
  session.promptedAt > at && session.promptedAt - at < longestOverlapMillis

const standingAtPrompt = (run: Run, mayHaveMissedBrief: boolean): Run["standing"] => {
  if (run.standing === "waiting") return "owed"
  if (run.standing === "unbriefed" || (run.standing === "owed" && mayHaveMissedBrief)) return "unbriefed"
  // A prompt where a report was due: the user interrupted.
  return "aside"
}

const openTurn = (session: Session, prompt: Prompted): Transition => {
  const { state } = session
  const keepsLanguage =
    prompt.isCommand || prompt.words === "" || (state.status === "ACTIVE" && prompt.tag === undefined)
  const step = change(stay(session), {
    host: prompt.host,
    cwd: prompt.cwd,
    language: keepsLanguage ? session.language : languageOf(prompt.words),
    promptedAt: prompt.at,
    blocks: 0,
    heard: undefined,
    plan: planAtPrompt(session.plan, prompt.planMode, prompt.words),
    recapDue: false,
  })
  // A slash command is no answer to the agent's question, which still stands.
  if (state.status !== "ACTIVE" || (prompt.isCommand && state.run.standing === "waiting")) return step
  const standing = standingAtPrompt(state.run, session.blocks > hosts[prompt.host].blockCap)
  return running(step, { ...state.run, standing, quietTurns: state.run.quietTurns + 1 })
}

const record = (step: Transition, decision: Decision, { strategy }: Settings): Transition => {
  const classification = { ...decision, strategy, at: step.session.promptedAt, corrected: false }
  return count(change(step, { classification }), { _tag: "Decided", classification })
}

const owed = (step: Transition, run: Run): Run => ({
  ...(step.session.plan === "approved" ? pastPlanning(run) : run),
  standing: "owed",
})

const start = (step: Transition, decision: Decision, settings: Settings): Transition => {
  const decided = record(step, decision, settings)
  const fresh = startRun(settings.processes, decision.pipeline, decision.source === "explicit" ? "user" : "router")
  if (fresh === undefined) return decided
  const run = owed(step, fresh)
  return { ...begin(decided, run), instruction: { _tag: "Brief", run } }
}

const obeyTag = (step: Transition, decision: Decision, settings: Settings): Transition => {
  const { state } = step.session
  if (state.status !== "ACTIVE") {
    const session = state.status === "COMPLETE" ? resetKeepingClassification(step.session) : reset(step.session)
    return start({ ...step, session }, decision, settings)
  }
  if (state.run.pipeline === decision.pipeline) {
    const run = owed(step, { ...state.run, origin: "user" })
    return { ...running(record(step, decision, settings), run), instruction: { _tag: "Brief", run } }
  }
  return start(notify(abandon(step), { _tag: "Left", run: state.run }), decision, settings)
}

const askAgent = (step: Transition, decision: Decision, prompt: Prompted, settings: Settings): Transition => {
  const { pointers } = step.session
  const isCascade = settings.strategy === "cascade"
  const canPoint = isCascade && pointers !== undefined && pointers < hosts[prompt.host].tableLifetime
  return {
    ...change(record(step, { ...decision, source: "main-agent" }, settings), { pointers: canPoint ? pointers + 1 : 0 }),
    instruction: {
      _tag: canPoint ? "Pointer" : "Table",
      hint: isCascade ? decision.pipeline : undefined,
      planMode: prompt.planMode,
    },
  }
}

export const onPrompt = (session: Session, prompt: Prompted, settings: Settings): Transition => {
  if (isOvertaken(session, prompt.at)) return stay(session)
  const { tag, decision } = prompt
  const opened = openTurn(session, prompt)
  const step = tag?._tag === "Unknown" ? notify(opened, { _tag: "UnknownTag" }) : opened
  const { state } = step.session

  if (tag?._tag === "Cancel") return cancel(step)
  if (decision?.source === "explicit") return obeyTag(step, decision, settings)
  if (state.status === "ACTIVE" && session.recapDue) return { ...step, instruction: { _tag: "Recap", run: state.run } }
  if (decision === undefined || !takesPrompts(session)) return step

  const afresh = { ...step, session: reset(step.session) }
  return prompt.planMode || isLeftToAgent(decision)
    ? askAgent(afresh, decision, prompt, settings)
    : start(afresh, decision, settings)
}
