/**
 * A lock between processes: a folder beside the file, as proper-lockfile makes it. That library takes longer to load
 * than a short-lived command has for all of its work.
 */

import * as fs from "node:fs"
import * as path from "node:path"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { FileError, fileError } from "../../domain/base/files/FileError.js"
import { tryFile } from "./disk.js"
import { makeFolders } from "./replaceFile.js"

/** A lock is held for about a millisecond, so one this old belongs to a process that was killed. */
const staleMillis = 3000
const pauseMillis = 10
const mostTries = 500

const tryToTake = (lock: string): boolean => {
  makeFolders(path.dirname(lock))
  try {
    fs.mkdirSync(lock)
    return true
  } catch (cause) {
    if (fileError("lock", lock)(cause).code === "EEXIST") return false
    throw cause
  }
}

const removeIfStale = (lock: string): void => {
  const stats = fs.statSync(lock, { throwIfNoEntry: false })
  if (stats && Math.abs(Date.now() - stats.mtimeMs) > staleMillis) fs.rmSync(lock, { recursive: true, force: true })
}

/** One process at a time may break a lock, or a slow one would break the fresh lock of a quick one. */
const breakIfStale = (lock: string): void => {
  const turn = `${lock}.break`
  if (!tryToTake(turn)) {
    removeIfStale(turn)
    return
  }
  removeIfStale(lock)
  fs.rmSync(turn, { recursive: true, force: true })
}

const take = (file: string, lock: string): Effect.Effect<void, FileError> =>
  Effect.gen(function* () {
    for (let tries = 0; tries < mostTries; tries++) {
      if (yield* tryFile("write", file, () => tryToTake(lock))) return
      yield* tryFile("write", file, () => breakIfStale(lock))
      // Other processes keep real time, whatever clock the program runs on.
      yield* Effect.withClock(Effect.sleep(pauseMillis), Clock.make())
    }
    return yield* new FileError({ action: "lock", path: file, code: "ELOCKED" })
  })

const release = (lock: string): Effect.Effect<void> => Effect.ignore(Effect.try(() => fs.rmdirSync(lock)))

/** Runs a read, change and write of `file` while no other process does. */
export const withLock =
  (file: string) =>
  <A, E, R>(self: Effect.Effect<A, E, R>): Effect.Effect<A, E | FileError, R> => {
    const lock = `${file}.lock`
    return Effect.acquireUseRelease(
      take(file, lock),
      () => self,
      () => release(lock),
    )
  }

/** Holds the lock until the scope closes, however long that is: it is touched often enough never to look stale. */
export const holdLock = (file: string): Effect.Effect<void, FileError, Scope.Scope> => {
  const lock = `${file}.lock`
  const touch = Effect.ignore(Effect.try(() => fs.utimesSync(lock, new Date(), new Date())))
  const keepFresh = Effect.withClock(Effect.forever(Effect.delay(touch, staleMillis / 4)), Clock.make())
  return Effect.acquireRelease(take(file, lock), () => release(lock)).pipe(
    Effect.zipRight(Effect.forkScoped(Effect.interruptible(keepFresh))),
    Effect.asVoid,
  )
}
