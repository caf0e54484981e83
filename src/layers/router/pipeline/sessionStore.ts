import * as path from "node:path"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import type { FileError } from "../../../domain/base/files/FileError.js"
import type { StoreError } from "../../../domain/base/files/StoreError.js"
import { isSession, isTurn } from "../../../domain/router/guards.js"
import { isLongOver, isTurnExpired, newSession, type Session } from "../../../domain/router/pipeline/Session.js"
import { fileNameOf, type SessionId, sessionIdOfFileName } from "../../../domain/router/pipeline/SessionId.js"
import type { Turn } from "../../../domain/tables/Turn.js"
import { FaultLog } from "../../../services/router/FaultLog.js"
import { Paths } from "../../../services/router/Paths.js"
import { SessionStore } from "../../../services/router/pipeline/SessionStore.js"
import { namesIn, remove, statsOf } from "../../base/disk.js"
import { withLock } from "../../base/lock.js"
import { readStored, writeStored } from "../stored.js"

const sweepEveryMillis = 60 * 60 * 1000

const idOf = (name: string): SessionId | undefined => sessionIdOfFileName(name.split(".", 1)[0] ?? "")

/** A turn's file, or a draft of one that a kill left behind. */
const holdsText = (name: string): boolean => name.includes(".turn.json")

export const makeFile: Effect.Effect<SessionStore["Type"], never, Paths | FaultLog> = Effect.gen(function* () {
  const { turnout: home } = yield* Paths
  const log = yield* FaultLog
  const folder = path.join(home, "sessions")
  const stateFile = (id: SessionId): string => path.join(folder, `${fileNameOf(id)}.json`)
  /** Apart from the state, so that the text can be removed while the state stays. */
  const turnFile = (id: SessionId): string => path.join(folder, `${fileNameOf(id)}.turn.json`)

  const read = (id: SessionId): Effect.Effect<Session, StoreError> =>
    Effect.map(
      readStored(stateFile(id), isSession),
      Option.getOrElse(() => newSession),
    )

  const readOrStartAgain = (id: SessionId): Effect.Effect<Session, StoreError> =>
    Effect.catchTag(read(id), "InputError", ({ file, message }) =>
      log
        .record("state", `${message}. That session starts again`)
        .pipe(Effect.zipRight(remove(file)), Effect.as(newSession)),
    )

  /** Takes a session's state, its turn, and whatever lock or draft a kill left behind. */
  const removeIfLongOver = (name: string, now: number): Effect.Effect<void, FileError> =>
    Effect.gen(function* () {
      const file = path.join(folder, name)
      const id = idOf(name)
      const quietMillis = now - ((yield* statsOf(file))?.mtimeMs ?? now)
      if (holdsText(name) && isTurnExpired(quietMillis)) return yield* remove(file)
      if (id === undefined || !isLongOver(newSession, quietMillis)) return
      if (isLongOver(yield* Effect.orElseSucceed(read(id), () => newSession), quietMillis)) yield* remove(file)
    })

  return {
    read,
    update: (id, change) =>
      Effect.gen(function* () {
        const before = yield* readOrStartAgain(id)
        const result = change(before)
        if (result.session !== before) yield* writeStored(stateFile(id), result.session)
        return result
      }).pipe(withLock(stateFile(id))),
    turn: (id) =>
      Effect.map(
        readStored(turnFile(id), isTurn),
        Option.map(({ user_message, assistant_message }) => ({ user_message, assistant_message })),
      ),
    keepTurn: (id, turn) => writeStored(turnFile(id), turn),
    forgetTurn: (id) => remove(turnFile(id)),
    forgetTurns: Effect.gen(function* () {
      for (const name of yield* namesIn(folder)) if (holdsText(name)) yield* remove(path.join(folder, name))
    }),
    ids: Effect.map(namesIn(folder), (names) =>
      names.filter((name) => /^[^.]+\.json$/.test(name)).flatMap((name) => idOf(name) ?? []),
    ),
    sweep: Effect.gen(function* () {
      const stamp = path.join(home, "swept.json")
      const now = yield* Clock.currentTimeMillis
      if (Math.abs(now - ((yield* statsOf(stamp))?.mtimeMs ?? 0)) < sweepEveryMillis) return
      yield* writeStored(stamp, {})
      for (const name of yield* namesIn(folder)) yield* removeIfLongOver(name, now)
    }),
  }
})

export const layerFile: Layer.Layer<SessionStore, never, Paths | FaultLog> = Layer.effect(SessionStore, makeFile)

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
