import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Ref from "effect/Ref"
import * as Schedule from "effect/Schedule"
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

/** Shows a bar while calls are made, where stderr is a terminal. At the end it prints the verdict and what was spent. */
export const terminalObserver = ({ sides }: Run): Effect.Effect<Observer> =>
  Effect.gen(function* () {
    const rounds = sides.flatMap(({ rounds, backend }) => (backend.makesCalls ? rounds : []))
    const total = rounds.reduce((sum, { rows }) => sum + rows.length, 0)
    const progress = yield* Ref.make(notStarted(total))
    const start = yield* Clock.currentTimeMillis
    const seconds = Effect.map(Clock.currentTimeMillis, (now) => (now - start) / 1000)

    const draw = Effect.flatMap(Effect.all([progress, seconds]), (now) =>
      redraw(progressLine(...now, (process.stderr.columns || 80) - 1)),
    )
    const whileAsking = Effect.gen(function* () {
      if (!process.stderr.isTTY || total === 0) return
      yield* Effect.addFinalizer(() => redraw(""))
      yield* draw.pipe(Effect.repeat(Schedule.spaced("200 millis")), Effect.forkScoped)
    })

    return {
      whileAsking,
      onResult: (result, backend) =>
        backend.makesCalls ? Ref.update(progress, (before) => advance(before, result, backend)) : Effect.void,
      onWritten: ({ report, folder, kept, gaps }) =>
        Effect.gen(function* () {
          yield* Effect.forEach(gaps, warn)
          yield* say(summary(report, folder))
          if (kept !== undefined) yield* warn(`this run is blocked, so ${kept} keeps its earlier report`)
          if (total > 0) yield* say(spentLine(yield* progress, yield* seconds))
        }),
    }
  })
