/** What a session's start, compaction or end does to it. */
import type { ContextEvent } from "../hosts/HookEvent.js"
import { activeRun, newSession, type Session } from "./Session.js"
import { drop, instruct, stay, type Transition, update } from "./Transition.js"

/** Tells the agent again where it stands. A run that waits for the user's go-ahead is told with their prompt. */
export const recap = (move: Transition): Transition => {
  const run = activeRun(move.session)
  if (run === undefined || run.approval === "awaited") return move
  return instruct(move, { _tag: run.approval ? "Approval" : "Recap", run: { ...run, taught: false } })
}

export const onClear = (session: Session): Transition => {
  const run = activeRun(session)
  return { ...(run ? drop(stay(session), run, "cancelled") : stay(session)), session: newSession }
}

export const onContext = (session: Session, event: ContextEvent): Transition => {
  const move = stay(session)
  if (session === newSession) return event.isFork && !event.parentId ? update(move, { awaitsParent: true }) : move
  switch (event.change) {
    case "started":
    case "resumed":
      return recap(move)
    case "compacted":
      return recap(update(move, { pointers: undefined }))
    case "compacting":
      return update(move, { pointers: undefined, recapDue: true })
    case "cleared":
      return onClear(session)
  }
}
