import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Ref from "effect/Ref"
import type { FileError } from "../../domain/base/files/FileError.js"
import type { InputError } from "../../domain/base/files/InputError.js"
import type { StoreError } from "../../domain/base/files/StoreError.js"
import type { Stats, StatsFile } from "../../domain/router/counters/Stats.js"
import { isStats, isWindow } from "../../domain/router/guards.js"
import { rulesStatsHost } from "../../domain/router/hosts/Host.js"
import { FaultLog } from "../../services/router/FaultLog.js"
import { Paths } from "../../services/router/Paths.js"
import { StatsStore } from "../../services/router/StatsStore.js"
import { tryFile } from "../base/disk.js"
import { withLock } from "../base/lock.js"
import { readStored, writeStored } from "./stored.js"

const fileOf = (paths: Paths["Type"], name: StatsFile): string =>
  name === "rules" ? path.join(paths[rulesStatsHost], "classifier-stats.json") : path.join(paths.turnout, "stats.json")

export const readStats = (paths: Paths["Type"], name: StatsFile): Effect.Effect<Stats, StoreError> =>
  Effect.map(
    name === "rules" ? readStored(fileOf(paths, name), isWindow) : readStored(fileOf(paths, name), isStats),
    Option.getOrElse((): Stats => ({})),
  )

export const makeFile: Effect.Effect<StatsStore["Type"], never, Paths | FaultLog> = Effect.gen(function* () {
  const paths = yield* Paths
  const log = yield* FaultLog

  const setAside = ({ file, message }: InputError): Effect.Effect<Stats, FileError> =>
    tryFile("write", file, () => fs.renameSync(file, `${file}.damaged`)).pipe(
      Effect.zipRight(log.record("stats", `${message}. It is kept as ${file}.damaged, and the stats start again`)),
      Effect.as({}),
    )

  return {
    read: (name) => readStats(paths, name),
    update: (name, change) =>
      readStats(paths, name).pipe(
        Effect.catchTag("InputError", setAside),
        Effect.flatMap((stats) => writeStored(fileOf(paths, name), change(stats))),
        withLock(fileOf(paths, name)),
      ),
  }
})

export const layerFile: Layer.Layer<StatsStore, never, Paths | FaultLog> = Layer.effect(StatsStore, makeFile)

export const layerMemory = (initial: { readonly [B in StatsFile]?: Stats } = {}): Layer.Layer<StatsStore> =>
  Layer.effect(
    StatsStore,
    Effect.map(Ref.make(initial), (files) => ({
      read: (name) => Effect.map(Ref.get(files), (all) => all[name] ?? {}),
      update: (name, change) => Ref.update(files, (all) => ({ ...all, [name]: change(all[name] ?? {}) })),
    })),
  )
