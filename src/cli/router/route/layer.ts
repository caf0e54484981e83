import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { StoreError } from "../../../domain/base/files/StoreError.js"
import { statsFileOf } from "../../../domain/router/counters/Stats.js"
import type { Strategy } from "../../../domain/router/routing/Decision.js"
import * as RouterSettingsLayers from "../../../layers/router/config/routerSettings.js"
import * as RouterLayers from "../../../layers/router/router.js"
import { readStats } from "../../../layers/router/statsStore.js"
import { FaultLog } from "../../../services/router/FaultLog.js"
import { Paths } from "../../../services/router/Paths.js"
import { RouterSettings } from "../../../services/router/routing/RouterSettings.js"
import { warn } from "../../output.js"

/** The router as the user has set it up, over a copy of their stats, so that nothing is stored. */
export const layerTrial = (
  strategy: Strategy | undefined,
): Layer.Layer<RouterLayers.Router | RouterSettings, StoreError, Paths> =>
  Effect.gen(function* () {
    const settings = yield* RouterSettings
    const [problem] = settings.problems
    if (problem !== undefined) return yield* problem
    const statsFile = statsFileOf(settings.strategy)
    const isFixed = settings.strategy !== "main-agent" && settings.thresholds[settings.strategy] !== undefined
    if (statsFile === undefined || isFixed) return RouterLayers.layerMemory()
    const stats = yield* Effect.catchAll(readStats(yield* Paths, statsFile), ({ message }) =>
      Effect.as(warn(`${message}. The default threshold is used`), {}),
    )
    return RouterLayers.layerMemory({ [statsFile]: stats })
  }).pipe(Layer.unwrapEffect, Layer.provideMerge(RouterSettingsLayers.layerFiles({ strategy })))

/** What the hook would have logged, such as a remote call that failed. */
export const warnOfFaults: Effect.Effect<void, never, FaultLog> = Effect.gen(function* () {
  const faults = yield* (yield* FaultLog).recent
  for (const message of new Set(faults.map((fault) => fault.message))) yield* warn(message)
})
