/** What a person's prompt does to a session. System text never gets here: it changes nothing. */
import type { ReadError } from "../../base/files/InputError.js"
import { languageOf } from "../../base/text/languageOf.js"
import { type HostId, hosts } from "../hosts/Host.js"
import { type Decision, isLeftToAgent } from "../routing/Decision.js"
import type { Settings } from "../routing/Settings.js"
import type { Tag } from "../routing/tag.js"
import { recap } from "./onContext.js"
import { planAtPrompt } from "./plan.js"
import { pastPlanning, type Run, startRun } from "./Run.js"
import { activeRun, idle, type Session } from "./Session.js"
import {
  abandon,
  begin,
  cancel,
  drop,
  emit,
  instruct,
  notify,
  running,
  stay,
  type Transition,
  update,
} from "./Transition.js"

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

/** So many failures of the remote layer in a row are worth a line to the user. */
const remoteFailuresToTell = 3

const isOvertaken = (session: Session, at: number): boolean =>
  session.promptedAt > at && session.promptedAt - at < longestOverlapMillis

/**
 * Whether a prompt with no tag is routed. A user who interrupts, edits the prompt and sends it again has lost our
 * text with the first one, so under `cascade` a run that has seen no stop yet doesn't keep the second from being routed.
 */
export const takesPrompts = ({ state, unconfirmed }: Session, { strategy }: Settings): boolean =>
  state.status === "ACTIVE"
    ? strategy === "cascade" && unconfirmed?.run === true && state.run.origin === "router"
    : state.status !== "CANCELLED"

export const standingAtPrompt = (run: Run, mayHaveMissedBrief: boolean): Run["standing"] => {
  if (run.standing === "waiting") return "owed"
  if (run.standing === "unbriefed" || (run.standing === "owed" && mayHaveMissedBrief)) return "unbriefed"
  // A prompt where a report was due: the user interrupted.
  return "aside"
}

const openTurn = (session: Session, prompt: Prompted): Transition => {
  const run = activeRun(session)
  const keepsLanguage = prompt.isCommand || prompt.words === "" || (run !== undefined && prompt.tag === undefined)
  const move = update(stay(session), {
    host: prompt.host,
    cwd: prompt.cwd,
    language: keepsLanguage ? session.language : languageOf(prompt.words),
    promptedAt: prompt.at,
    blocks: 0,
    heard: undefined,
    raised: undefined,
    plan: planAtPrompt(session.plan, prompt.planMode, prompt.words),
    recapDue: false,
    pointers: session.unconfirmed?.table ? undefined : session.pointers,
  })
  // A slash command is not routed, so the last prompt's decision has no say in what its edits need.
  if (run === undefined) return prompt.isCommand ? update(move, { classification: undefined }) : move
  // Nor is it an answer to the agent's question, which still stands.
  if (prompt.isCommand && run.standing === "waiting") return move
  const { blockCap, tableLifetime } = hosts[prompt.host]
  const standing = standingAtPrompt(run, session.blocks > blockCap)
  const taught = run.taught && standing !== "aside" && !Number.isFinite(tableLifetime)
  return running(move, { ...run, standing, taught, quietTurns: run.quietTurns + 1 })
}

const noteRemote = (move: Transition, { source, remoteFailure, remoteWasUnsure }: Decision): Transition => {
  const { remoteFailures = 0 } = move.session
  // Once the user has been told, the count stays where it is.
  if (remoteFailures === remoteFailuresToTell) return move
  if (remoteFailure === undefined)
    return source === "llm" || remoteWasUnsure ? update(move, { remoteFailures: undefined }) : move
  const counted = update(move, { remoteFailures: remoteFailures + 1 })
  return remoteFailures + 1 === remoteFailuresToTell ? notify(counted, { _tag: "RemoteDown" }) : counted
}

const record = (move: Transition, decision: Decision, { strategy }: Settings): Transition => {
  const { pipeline, confidence, source, matchedRule } = decision
  const at = move.session.promptedAt
  const classification = { pipeline, confidence, source, matchedRule, strategy, at, corrected: false }
  return emit(update(move, { classification }), { _tag: "Decided", classification })
}

const brief = (move: Transition, run: Run): Transition => {
  const owed: Run = { ...(move.session.plan === "approved" ? pastPlanning(run) : run), standing: "owed", taught: false }
  return instruct(
    move,
    owed.approval ? { _tag: "Approval", run: { ...owed, approval: "asked" } } : { _tag: "Brief", run: owed },
  )
}

const start = (move: Transition, decision: Decision, settings: Settings): Transition => {
  const decided = record(move, decision, settings)
  const isTagged = decision.source === "explicit"
  const run = startRun(settings.processes, decision.pipeline, isTagged ? "user" : "router")
  if (run === undefined) return isTagged ? update(decided, { change: undefined }) : decided
  return update(brief(begin(decided, run), run), { unconfirmed: { ...move.session.unconfirmed, run: true } })
}

const obeyTag = (move: Transition, decision: Decision, settings: Settings): Transition => {
  const { state } = move.session
  if (state.status !== "ACTIVE") {
    const previousClassification = state.status === "COMPLETE" ? move.session.classification : undefined
    return start(update(move, { state: idle, previousClassification }), decision, settings)
  }
  return state.run.pipeline === decision.pipeline
    ? brief(record(move, decision, settings), { ...state.run, origin: "user" })
    : start(notify(abandon(move), { _tag: "Left", run: state.run }), decision, settings)
}

const askAgent = (move: Transition, decision: Decision, prompt: Prompted, settings: Settings): Transition => {
  const { pointers, unconfirmed } = move.session
  const isCascade = settings.strategy === "cascade"
  const canPoint = isCascade && pointers !== undefined && pointers < hosts[prompt.host].tableLifetime
  const sent = canPoint ? { pointers: pointers + 1 } : { pointers: 0, unconfirmed: { ...unconfirmed, table: true } }
  const hint = isCascade ? decision.pipeline : undefined
  return {
    ...update(move, sent),
    instruction: { _tag: canPoint ? "Pointer" : "Table", hint, planMode: prompt.planMode },
  }
}

/** A prompt that starts nothing may be a remark typed in mid-turn, so a pipeline that is running stays. */
const routeUntagged = (move: Transition, decision: Decision, prompt: Prompted, settings: Settings): Transition => {
  const run = activeRun(move.session)
  const afresh = run ? move : update(move, { state: idle, previousClassification: undefined })
  if (prompt.planMode || isLeftToAgent(decision)) {
    const asked = run ? move : record(afresh, { ...decision, source: "main-agent" }, settings)
    return askAgent(asked, decision, prompt, settings)
  }
  if (run === undefined) return start(afresh, decision, settings)
  if (decision.pipeline === "chat") return move
  if (decision.pipeline === run.pipeline) return brief(move, { ...run, quietTurns: 0 })
  return start(drop(move, run, "cancelled"), decision, settings)
}

/** `problems` are the settings' mistakes. One may have switched a team's checks off, so the first prompt tells of them. */
export const onPrompt = (
  session: Session,
  prompt: Prompted,
  settings: Settings & { readonly problems?: ReadonlyArray<ReadError> },
): Transition => {
  if (isOvertaken(session, prompt.at)) return stay(session)
  const { tag, decision } = prompt
  const turn = openTurn(session, prompt)
  const opened = session.promptedAt === 0 && settings.problems?.length ? notify(turn, { _tag: "BadSettings" }) : turn
  const move = tag?._tag === "Unknown" ? notify(opened, { _tag: "UnknownTag" }) : opened
  const run = activeRun(move.session)

  if (tag?._tag === "Cancel") return cancel(move)
  if (decision?.source === "explicit") return obeyTag(move, decision, settings)
  if (run?.approval && !prompt.isCommand) return brief(move, run)
  if (run && session.recapDue) return recap(move)
  if (decision === undefined || !takesPrompts(session, settings)) return move
  return routeUntagged(noteRemote(move, decision), decision, prompt, settings)
}
