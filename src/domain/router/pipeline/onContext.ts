import type { ContextEvent } from "../hosts/HookEvent.js"
import { idle, newSession, type Session } from "./Session.js"
import { change, end, stay, type Transition } from "./Transition.js"

const recap = (step: Transition): Transition => {
  const { state } = step.session
  return state.status === "ACTIVE" ? { ...step, instruction: { _tag: "Recap", run: state.run } } : step
}

/** What a change of the agent's context does to a session: what it forgot is told again. */
export const onContext = (session: Session, event: ContextEvent): Transition => {
  const step = stay(session)
  if (session === newSession) return step
  const { state } = session
  switch (event.change) {
    case "started":
    case "resumed":
      return recap(step)
    case "compacted":
      return recap(change(step, { pointers: undefined }))
    case "compacting":
      return change(step, { pointers: undefined, recapDue: true })
    case "cleared":
      return {
        ...(state.status === "ACTIVE" ? end(step, state.run, "cancelled", idle) : step),
        session: newSession,
      }
  }
}
