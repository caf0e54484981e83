/** What the agent's edits and subagents do to a session. Neither is ever answered. */
import { subagents } from "../install/subagent.js"
import { changeOf, combine, type ProjectEdit } from "./Change.js"
import { activeRun, type Session } from "./Session.js"
import type { StageName } from "./Stage.js"
import { running, stay, type Transition, update } from "./Transition.js"

/** After a cancel or under `[pipeline:chat]`, the user has asked for no checks at all. */
const isExempt = ({ state, classification }: Session): boolean =>
  state.status === "CANCELLED" || (classification?.source === "explicit" && classification.pipeline === "chat")

export const onEdit = (session: Session, edits: ReadonlyArray<ProjectEdit>): Transition => {
  const changes = edits.filter(({ pipeline }) => pipeline !== "chat").map(changeOf)
  if (changes.length === 0 || isExempt(session)) return stay(session)
  return update(stay(session), {
    change: changes.reduce((sum, one) => combine(sum, one), combine(session.change)),
    edited: true,
  })
}

/** The subagent of ours that serves a stage. */
export const subagentOf: Readonly<Record<StageName, string | undefined>> = subagents

const verdictLine = /^[\s>#*_`-]*(?:verdict|[结結][论論]|判定)[\s*_`]*[:：][\s*_`]*(pass|fail)(?:ed)?\b/gim

export const onSubagent = (session: Session, agent: string, reply: string): Transition => {
  const run = activeRun(session)
  // A host puts a plugin's name in front of the plugin's subagents.
  if (run === undefined || subagentOf[run.stage] !== agent.split(":").at(-1)) return stay(session)
  const word = [...reply.slice(-4000).matchAll(verdictLine)].at(-1)?.[1]?.toLowerCase()
  return word === "pass" || word === "fail" ? running(stay(session), { ...run, verdict: word }) : stay(session)
}
