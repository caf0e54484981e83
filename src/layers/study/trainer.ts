import { setImmediate } from "node:timers/promises"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Steps } from "../../domain/classifier/linear/Steps.js"
import { Trainer } from "../../services/study/Trainer.js"

/** Between two steps the event loop gets a turn, so Ctrl-C is heard. */
const runSteps = <A>(title: string, steps: Steps<A>, afterStep: Effect.Effect<void>): Effect.Effect<A> =>
  Effect.gen(function* () {
    let step = steps.next()
    while (!step.done) {
      yield* afterStep
      yield* Effect.promise(() => setImmediate())
      step = steps.next()
    }
    return step.value
  }).pipe(Effect.withSpan("Trainer.run", { attributes: { title } }))

export const layerQuiet: Layer.Layer<Trainer> = Layer.succeed(Trainer, {
  run: (title, steps) => runSteps(title, steps, Effect.void),
})

/** Work that is over sooner shows nothing. */
const quietSeconds = 2

const write = (text: string): Effect.Effect<void> => Effect.sync(() => void process.stderr.write(text))

/** Shows on stderr what is being trained. A terminal gets one line that is written over, and a log each title once. */
export const layerWithProgress: Layer.Layer<Trainer> = Layer.effect(
  Trainer,
  Effect.gen(function* () {
    const start = yield* Effect.cached(Clock.currentTimeMillis)
    const seconds = Effect.zipWith(start, Clock.currentTimeMillis, (from, now) => Math.floor((now - from) / 1000))
    const redraw = (line: string): Effect.Effect<void> =>
      write(`\r${line.slice(0, (process.stderr.columns || 80) - 1)}\u001b[K`)

    const inTerminal: Trainer["Type"]["run"] = (title, steps) => {
      const draw = Effect.flatMap(seconds, (spent) => redraw(`${title}  ${spent} s`))
      return Effect.ensuring(runSteps(title, steps, draw), redraw(""))
    }
    const isLong = Effect.map(seconds, (spent) => spent >= quietSeconds)
    const inLog: Trainer["Type"]["run"] = (title, steps) =>
      Effect.flatMap(Effect.once(write(`turnout: ${title}\n`)), (tell) =>
        runSteps(title, steps, Effect.asVoid(Effect.whenEffect(tell, isLong))),
      )
    return { run: process.stderr.isTTY ? inTerminal : inLog }
  }),
)
