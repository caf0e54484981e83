import { availableParallelism } from "node:os"
import * as path from "node:path"
import { Worker } from "node:worker_threads"
import * as Array from "effect/Array"
import * as Clock from "effect/Clock"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import { type FoldResult, type Job, trainFolds } from "../../domain/study/local/training.js"
import { Trainer } from "../../services/study/Trainer.js"
import { packageRoot } from "../base/packageRoot.js"

/** Trains on this thread, which does nothing else meanwhile. */
export const layerInProcess: Layer.Layer<Trainer> = Layer.succeed(Trainer, {
  start: (job) =>
    Effect.sync(() => [...trainFolds(job)]).pipe(
      Effect.map((results) => (fold: number) => Effect.sync(() => Array.unsafeGet(results, fold))),
      Effect.withSpan("Trainer.start"),
    ),
})

/** Each thread holds all the features and a model's weights, so more would multiply the memory. */
const mostThreads = 2

/** The results of a job, from a thread that ends with the stream. */
const onThread = (job: Job): Stream.Stream<FoldResult> =>
  Stream.asyncScoped<FoldResult>((emit) =>
    Effect.acquireRelease(
      Effect.sync(() =>
        new Worker(path.join(packageRoot, "dist/bin/bundles/training.cjs"), { workerData: job, execArgv: [] })
          .on("message", (result: FoldResult) => emit.single(result))
          .on("error", (error) => emit.die(error)),
      ),
      (worker) => Effect.promise(() => worker.terminate()),
    ),
  ).pipe(Stream.take(job.folds.length))

const write = (text: string): Effect.Effect<void> => Effect.sync(() => void process.stderr.write(text))

/** Shows a line on stderr until it is interrupted. A terminal's is written over, and a log gets each change of it. */
const showProgress = (line: Effect.Effect<string>, startedAt: number): Effect.Effect<void> => {
  if (!process.stderr.isTTY) {
    return Stream.repeatEffect(Effect.delay(line, "2 seconds")).pipe(
      Stream.changes,
      Stream.runForEach((text) => write(`turnout: ${text}\n`)),
    )
  }
  const redraw = (text: string): Effect.Effect<void> =>
    write(`\r${text.slice(0, (process.stderr.columns || 80) - 1)}\u001b[K`)
  return Effect.zipWith(
    line,
    Clock.currentTimeMillis,
    (text, now) => `${text}  ${Math.round((now - startedAt) / 1000)} s`,
  ).pipe(Effect.flatMap(redraw), Effect.delay("500 millis"), Effect.forever, Effect.ensuring(redraw("")))
}

/** Trains on worker threads, so Ctrl-C is heard, and shows its progress while a result is waited for. */
export const layerThreads: Layer.Layer<Trainer> = Layer.succeed(Trainer, {
  start: (job) =>
    Effect.gen(function* () {
      const startedAt = yield* Clock.currentTimeMillis
      const results = yield* Effect.forEach(job.folds, () => Deferred.make<FoldResult>())
      const threads = Math.min(mostThreads, availableParallelism(), job.folds.length)
      for (const thread of Array.range(0, threads - 1)) {
        const shareOf = <A>(all: ReadonlyArray<A>): ReadonlyArray<A> => all.filter((_, at) => at % threads === thread)
        yield* onThread({ ...job, folds: shareOf(job.folds) }).pipe(
          Stream.zip(Stream.fromIterable(shareOf(results))),
          Stream.runForEach(([result, waiting]) => Deferred.succeed(waiting, result)),
          Effect.onError((cause) => Effect.forEach(results, Deferred.failCause(cause))),
          Effect.withSpan("Trainer.thread"),
          Effect.forkScoped,
        )
      }
      const line = Effect.map(
        Effect.filter(results, Deferred.isDone),
        (done) => `training local (${job.variant}): ${done.length} of ${results.length} models`,
      )
      return (fold: number) =>
        Effect.scoped(
          Effect.zipRight(
            Effect.forkScoped(showProgress(line, startedAt)),
            Deferred.await(Array.unsafeGet(results, fold)),
          ),
        )
    }),
})
