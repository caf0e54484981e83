import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Option from "effect/Option"
import type { StoreError } from "../../../domain/base/files/StoreError.js"
import type { Session } from "../../../domain/router/pipeline/Session.js"
import type { SessionId } from "../../../domain/router/pipeline/SessionId.js"
import type { Turn } from "../../../domain/tables/Turn.js"

/** Each host session's state and previous turn, found by its id alone. */
export class SessionStore extends Context.Tag("turnout/SessionStore")<
  SessionStore,
  {
    /** `newSession` for an id that was never stored. */
    readonly read: (id: SessionId) => Effect.Effect<Session, StoreError>
    /** Atomic. The result comes back only once its session is saved. */
    readonly update: <A extends { readonly session: Session }>(
      id: SessionId,
      change: (session: Session) => A,
    ) => Effect.Effect<A, StoreError>
    readonly turn: (id: SessionId) => Effect.Effect<Option.Option<Turn>, StoreError>
    readonly keepTurn: (id: SessionId, turn: Turn) => Effect.Effect<void, StoreError>
    readonly forgetTurn: (id: SessionId) => Effect.Effect<void, StoreError>
    /** Removes the kept text of every session. */
    readonly forgetTurns: Effect.Effect<void, StoreError>
    readonly ids: Effect.Effect<ReadonlyArray<SessionId>, StoreError>
    /** Forgets the sessions that are long over, and the text of those that have been quiet for a day. */
    readonly sweep: Effect.Effect<void, StoreError>
  }
>() {}
