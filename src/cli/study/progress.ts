import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Ref from "effect/Ref"
import { sum } from "../../domain/base/statistics/summaries.js"
import { summary } from "../../domain/study/report/summary.js"
import { notStarted, type Progress, progressLine, spentLine } from "../../domain/study/run/Progress.js"
import { charge } from "../../domain/study/run/units.js"
import type { RowResult } from "../../services/study/askRow.js"
import type { Backend } from "../../services/study/Backend.js"
import type { Run } from "../../services/study/prepareRun.js"
import type { Observer } from "../../services/study/runStudy.js"
import { say, warn } from "../output.js"

const advance = (progress: Progress, { reply, error }: RowResult, { price }: Backend): Progress => {
  const next = { ...progress, done: progress.done + 1 }
  if (error) return { ...next, failed: next.failed + 1 }
  if (reply === undefined || reply.cached) return next
  const { input_tokens, output_tokens } = reply.usage
  const cost = price ? charge(price, input_tokens ?? 0, output_tokens ?? 0) : 0
  return { ...next, answered: next.answered + 1, cost: next.cost + cost }
}

const redraw = (line: string): Effect.Effect<void> => Effect.sync(() => void process.stderr.write(`\r${line}\u001b[K`))

/** A terminal gets a bar that is written over, and a log a line now and then. */
const display = process.stderr.isTTY
  ? { everySeconds: 0.2, show: redraw, clear: redraw("") }
  : { everySeconds: 10, show: warn, clear: Effect.void }

/** Follows a run for the person who started it. At the end it prints the verdict, and what was spent. */
export const terminalObserver = ({ sides, warnings }: Run): Effect.Effect<Observer> =>
  Effect.gen(function* () {
    const makesCalls = sides.some(({ backend }) => backend.makesCalls)
    // Beside calls, the other answers take no time worth counting.
    const counts = (backend: Backend): boolean => backend.makesCalls === makesCalls
    const rounds = sides.flatMap(({ rounds, backend }) => (counts(backend) ? rounds : []))
    const progress = yield* Ref.make(notStarted(sum(rounds.map(({ rows }) => rows.length))))
    const start = yield* Clock.currentTimeMillis
    const seconds = Effect.map(Clock.currentTimeMillis, (now) => (now - start) / 1000)
    // The rate counts from the first result, since training may come before it.
    const firstResultAt = yield* Effect.cached(seconds)
    const shownAt = yield* Ref.make(0)

    // Drawn as rows come in, and not on a timer. That leaves the line to a model while it is being trained.
    const count = (result: RowResult, backend: Backend): Effect.Effect<void> =>
      Effect.gen(function* () {
        const now = yield* Ref.updateAndGet(progress, (before) => advance(before, result, backend))
        const spent = yield* Effect.zipWith(firstResultAt, seconds, (first, latest) => latest - first)
        if (spent - (yield* shownAt) < display.everySeconds) return
        yield* Ref.set(shownAt, spent)
        yield* display.show(progressLine(now, spent, (process.stderr.columns || 80) - 1))
      })

    return {
      onResult: (result, backend) => (counts(backend) ? count(result, backend) : Effect.void),
      onWritten: ({ report, folder, kept, gaps }) =>
        Effect.gen(function* () {
          yield* display.clear
          yield* Effect.forEach(gaps, warn)
          yield* say(summary(report, folder, warnings))
          if (kept !== undefined) yield* warn(`this run is blocked, so ${kept} keeps its earlier report`)
          if (makesCalls) yield* say(spentLine(yield* progress, yield* seconds))
        }),
    }
  })
