/** A pipeline that is running when a session is forked goes on in the fork too. */
import { combine } from "./Change.js"
import { isUsersChoice } from "./needs.js"
import { standingAtPrompt } from "./onPrompt.js"
import { activeRun, newSession, type Session } from "./Session.js"
import { count, drop, running, stay, type Transition, update } from "./Transition.js"

/**
 * Takes over the parent's run. Some hosts name the parent only by the fork's first stop. The run then replaces whatever
 * the router made of the fork's first prompt, but not a tag or a cancel.
 */
export const onFork = (session: Session, parent: Session): Transition => {
  if (session !== newSession && !session.awaitsParent) return stay(session)
  const move = update(stay(session), { awaitsParent: undefined })
  const run = activeRun(parent)
  if (run === undefined || isUsersChoice(session) || session.state.status === "CANCELLED") return move

  const guessed = activeRun(session)
  const inherited = update(guessed ? drop(move, guessed, "cancelled") : move, {
    host: parent.host,
    cwd: session.cwd ?? parent.cwd,
    language: parent.language,
    classification: parent.classification,
    change: parent.change ? combine(parent.change, session.change) : session.change,
  })
  const standing = session.promptedAt > 0 ? standingAtPrompt(run, false) : run.standing
  return count(running(inherited, { ...run, standing }), run, "started")
}
