import * as Effect from "effect/Effect"
import { sessionIdOf } from "../../../domain/router/pipeline/SessionId.js"
import { statusLine } from "../../../domain/router/pipeline/statusLine.js"
import { enclosingSession, isRunning, storedSessions } from "../../../services/router/pipeline/findSessions.js"
import { SessionStore } from "../../../services/router/pipeline/SessionStore.js"

/** The line for a session; with no id, for the latest pipeline that runs. A status bar is no place for an error. */
export const statusLineOf = (givenId: unknown): Effect.Effect<string, never, SessionStore> =>
  Effect.gen(function* () {
    const id = givenId === undefined ? enclosingSession(process.env) : sessionIdOf(givenId)
    if (id !== undefined) return statusLine((yield* (yield* SessionStore).read(id)).state)
    const latest = givenId === undefined ? (yield* storedSessions).found.find(isRunning) : undefined
    return latest === undefined ? "" : statusLine(latest.session.state)
  }).pipe(Effect.orElseSucceed(() => ""))
