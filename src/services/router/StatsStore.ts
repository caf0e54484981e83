import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { StoreError } from "../../domain/base/files/StoreError.js"
import type { Stats, StatsFile } from "../../domain/router/counters/Stats.js"

/** The windows behind the adaptive thresholds, and the totals of `turnout stats`. */
export class StatsStore extends Context.Tag("turnout/StatsStore")<
  StatsStore,
  {
    /** Empty where nothing was stored yet. */
    readonly read: (file: StatsFile) => Effect.Effect<Stats, StoreError>
    /** Atomic: updates that overlap all take effect. */
    readonly update: (file: StatsFile, change: (stats: Stats) => Stats) => Effect.Effect<void, StoreError>
  }
>() {}
