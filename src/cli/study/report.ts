import * as Effect from "effect/Effect"
import type { ReadError } from "../../domain/base/files/InputError.js"
import { summary } from "../../domain/study/report/summary.js"
import * as ReportStoreLayers from "../../layers/study/reportStore.js"
import { ReportStore } from "../../services/study/ReportStore.js"
import { say, warn } from "../output.js"

export interface ReportFlags {
  readonly source: string
  readonly out: string | undefined
}

export const report = ({ source, out }: ReportFlags): Effect.Effect<void, ReadError> =>
  Effect.gen(function* () {
    const store = yield* ReportStore
    const claims = yield* store.claims(source)
    const again = yield* out === undefined ? store.read(source) : store.rewrite(source, out)
    yield* say(summary(again, out))
    const { verdict = again.verdict, rows = again.meta.rows.total } = claims
    if (verdict !== again.verdict) yield* warn(`${source} says ${verdict}, but its rows give ${again.verdict}`)
    if (rows !== again.meta.rows.total)
      yield* warn(`${source} says that it has ${rows} rows, but holds ${again.meta.rows.total}`)
  }).pipe(Effect.provide(ReportStoreLayers.layerFiles))
