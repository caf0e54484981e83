import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Ref from "effect/Ref"
import * as Schedule from "effect/Schedule"
import type * as Scope from "effect/Scope"
import { notStarted, type Progress, progressLine, spentLine } from "../../domain/study/run/Progress.js"
import { charge } from "../../domain/study/run/units.js"
import type { Entrant, Observer } from "../../services/study/askAll.js"
import type { Step } from "../../services/study/askRow.js"
import type { Backend } from "../../services/study/Backend.js"

const advance = (progress: Progress, { reply, error }: Step, { price }: Backend): Progress => {
  const next = { ...progress, done: progress.done + 1 }
  if (error) return { ...next, failed: next.failed + 1 }
  if (reply === undefined) return next
  if (reply.cached) return { ...next, cached: next.cached + 1 }
  const { input_tokens, output_tokens } = reply.usage
  const cost = price ? charge(price, input_tokens ?? 0, output_tokens ?? 0) : 0
  return { ...next, answered: next.answered + 1, cost: next.cost + cost }
}

const redraw = (line: string): Effect.Effect<void> => Effect.sync(() => void process.stderr.write(`\r${line}\u001b[K`))

export interface Meter {
  readonly observe: Observer
  /** Shows the bar for as long as the scope is open, where stderr is a terminal. */
  readonly show: Effect.Effect<void, never, Scope.Scope>
  /** What was spent. Undefined where no backend makes calls. */
  readonly spent: Effect.Effect<string | undefined>
}

export const makeMeter = (entrants: ReadonlyArray<Entrant>): Effect.Effect<Meter> =>
  Effect.gen(function* () {
    const passes = entrants.flatMap(({ side, backend }) => (backend.makesCalls ? side.passes : []))
    const total = passes.reduce((sum, { rows }) => sum + rows.length, 0)
    const progress = yield* Ref.make(notStarted(total))
    const start = yield* Clock.currentTimeMillis
    const seconds = Effect.map(Clock.currentTimeMillis, (now) => (now - start) / 1000)

    const draw = Effect.flatMap(Effect.all([progress, seconds]), (now) =>
      redraw(progressLine(...now, (process.stderr.columns || 80) - 1)),
    )
    const show = Effect.gen(function* () {
      if (!process.stderr.isTTY || total === 0) return
      yield* Effect.addFinalizer(() => redraw(""))
      yield* draw.pipe(Effect.repeat(Schedule.spaced("200 millis")), Effect.forkScoped)
    })

    return {
      observe: (step, backend) =>
        backend.makesCalls ? Ref.update(progress, (before) => advance(before, step, backend)) : Effect.void,
      show,
      spent: total === 0 ? Effect.succeed(undefined) : Effect.zipWith(progress, seconds, spentLine),
    }
  })
