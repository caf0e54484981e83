import * as Effect from "effect/Effect"
import type { StoreError } from "../../domain/base/files/StoreError.js"
import { summarise, summaryText } from "../../domain/router/counters/summary.js"
import * as RouterLayers from "../../layers/router/router.js"
import { thresholdOf } from "../../services/router/routing/tier.js"
import { StatsStore } from "../../services/router/StatsStore.js"
import { say } from "../output.js"

export const stats = ({ json }: { readonly json: boolean }): Effect.Effect<void, StoreError> =>
  Effect.gen(function* () {
    const store = yield* StatsStore
    // A damaged window would pass for the default threshold, so it is an error here.
    yield* store.read("rules")
    const totals = yield* store.read("own")
    const summary = summarise(totals, { cascade: yield* thresholdOf("cascade"), rules: yield* thresholdOf("rules") })
    yield* say(json ? JSON.stringify(summary) : summaryText(summary))
  }).pipe(Effect.provide(RouterLayers.layerFiles()))
