import * as Effect from "effect/Effect"
import type { StoreError } from "../../../domain/base/files/StoreError.js"
import type { Environment } from "../../../domain/router/config/resolveSettings.js"
import { hostIds, hosts } from "../../../domain/router/hosts/Host.js"
import type { Session } from "../../../domain/router/pipeline/Session.js"
import { type SessionId, sessionIdOf } from "../../../domain/router/pipeline/SessionId.js"
import { SessionStore } from "./SessionStore.js"

export interface Found {
  readonly id: SessionId
  readonly session: Session
}

/** The session whose agent runs this command. Most hosts tell their shell tool. */
export const enclosingSession = (environment: Environment): SessionId | undefined =>
  sessionIdOf(hostIds.map((id) => environment[hosts[id].sessionVariable ?? ""]).find(Boolean))

/** Every stored session, the latest first, and the files that could not be read. */
export const storedSessions: Effect.Effect<
  { readonly found: ReadonlyArray<Found>; readonly unreadable: ReadonlyArray<StoreError> },
  StoreError,
  SessionStore
> = Effect.gen(function* () {
  const store = yield* SessionStore
  const [unreadable, found] = yield* Effect.partition(yield* store.ids, (id) =>
    Effect.map(store.read(id), (session) => ({ id, session })),
  )
  return { found: found.sort((a, b) => b.session.promptedAt - a.session.promptedAt), unreadable }
})

export const isRunning = ({ session }: Found): boolean => session.state.status === "ACTIVE"
