import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Ref from "effect/Ref"
import { type FileError, fileError } from "../../domain/base/files/FileError.js"
import type { InputError } from "../../domain/base/files/InputError.js"
import type { StoreError } from "../../domain/base/files/StoreError.js"
import type { Book, Stats } from "../../domain/router/counters/Stats.js"
import { isStats, isWindow } from "../../domain/router/guards.js"
import { rulesStatsHost } from "../../domain/router/hosts/Host.js"
import { FaultLog } from "../../services/router/FaultLog.js"
import { Paths } from "../../services/router/Paths.js"
import { StatsStore } from "../../services/router/StatsStore.js"
import { withLock } from "../base/lock.js"
import { readStored, writeStored } from "./stored.js"

const fileOf = (paths: Paths["Type"], book: Book): string =>
  book === "rules" ? path.join(paths[rulesStatsHost], "classifier-stats.json") : path.join(paths.turnout, "stats.json")

export const readBook = (paths: Paths["Type"], book: Book): Effect.Effect<Stats, StoreError> =>
  Effect.map(
    book === "rules" ? readStored(fileOf(paths, book), isWindow) : readStored(fileOf(paths, book), isStats),
    Option.getOrElse((): Stats => ({})),
  )

export const makeFile: Effect.Effect<StatsStore["Type"], never, Paths | FaultLog> = Effect.gen(function* () {
  const paths = yield* Paths
  const log = yield* FaultLog

  const setAside = ({ file, message }: InputError): Effect.Effect<Stats, FileError> =>
    Effect.try({ try: () => fs.renameSync(file, `${file}.damaged`), catch: fileError("write", file) }).pipe(
      Effect.zipRight(log.record("stats", `${message}. It is kept as ${file}.damaged, and the stats start again`)),
      Effect.as({}),
    )

  return {
    read: (book) => readBook(paths, book),
    update: (book, change) =>
      readBook(paths, book).pipe(
        Effect.catchTag("InputError", setAside),
        Effect.flatMap((stats) => writeStored(fileOf(paths, book), change(stats))),
        withLock(fileOf(paths, book)),
      ),
  }
})

export const layerFile: Layer.Layer<StatsStore, never, Paths | FaultLog> = Layer.effect(StatsStore, makeFile)

export const layerMemory = (initial: { readonly [B in Book]?: Stats } = {}): Layer.Layer<StatsStore> =>
  Layer.effect(
    StatsStore,
    Effect.map(Ref.make(initial), (books) => ({
      read: (book) => Effect.map(Ref.get(books), (all) => all[book] ?? {}),
      update: (book, change) => Ref.update(books, (all) => ({ ...all, [book]: change(all[book] ?? {}) })),
    })),
  )
