import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import { isLongOver, isTurnExpired, newSession, type Session } from "../../../domain/router/pipeline/Session.js"
import type { SessionId } from "../../../domain/router/pipeline/SessionId.js"
import type { Turn } from "../../../domain/tables/Turn.js"
import { SessionStore } from "../../../services/router/pipeline/SessionStore.js"

export const layerMemory: Layer.Layer<SessionStore> = Layer.sync(SessionStore, () => {
  const sessions = new Map<SessionId, { readonly session: Session; readonly changedAt: number }>()
  const turns = new Map<SessionId, { readonly turn: Turn; readonly changedAt: number }>()
  const sessionOf = (id: SessionId): Session => sessions.get(id)?.session ?? newSession

  return {
    read: (id) => Effect.sync(() => sessionOf(id)),
    update: (id, change) =>
      Effect.map(Clock.currentTimeMillis, (changedAt) => {
        const result = change(sessionOf(id))
        if (result.session !== sessionOf(id)) sessions.set(id, { session: result.session, changedAt })
        return result
      }),
    turn: (id) => Effect.sync(() => Option.fromNullable(turns.get(id)?.turn)),
    keepTurn: (id, turn) => Effect.map(Clock.currentTimeMillis, (changedAt) => void turns.set(id, { turn, changedAt })),
    forgetTurn: (id) => Effect.sync(() => void turns.delete(id)),
    forgetTurns: Effect.sync(() => turns.clear()),
    ids: Effect.sync(() => [...sessions.keys()]),
    sweep: Effect.map(Clock.currentTimeMillis, (now) => {
      for (const [id, { session, changedAt }] of sessions) if (isLongOver(session, now - changedAt)) sessions.delete(id)
      for (const [id, { changedAt }] of turns) if (isTurnExpired(now - changedAt)) turns.delete(id)
    }),
  }
})
