import { availableParallelism } from "node:os"
import * as path from "node:path"
import { Worker } from "node:worker_threads"
import * as Array from "effect/Array"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Ref from "effect/Ref"
import * as Schedule from "effect/Schedule"
import * as Stream from "effect/Stream"
import { type FoldResult, type Job, trainFolds } from "../../domain/study/local/training.js"
import { Trainer } from "../../services/study/Trainer.js"
import { packageRoot } from "../base/packageRoot.js"

/** Trains on this thread, which does nothing else meanwhile. */
export const layerInProcess: Layer.Layer<Trainer> = Layer.succeed(Trainer, {
  train: (job) => Effect.sync(() => [...trainFolds(job)]).pipe(Effect.withSpan("Trainer.train")),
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
const showProgress = (line: Effect.Effect<string>): Effect.Effect<void> => {
  if (!process.stderr.isTTY) {
    return Stream.repeatEffect(Effect.delay(line, "2 seconds")).pipe(
      Stream.changes,
      Stream.runForEach((text) => write(`turnout: ${text}\n`)),
    )
  }
  const redraw = (text: string): Effect.Effect<void> =>
    write(`\r${text.slice(0, (process.stderr.columns || 80) - 1)}\u001b[K`)
  return Stream.fromSchedule(Schedule.fixed("1 second")).pipe(
    Stream.runForEach((tick) => Effect.flatMap(line, (text) => redraw(`${text}  ${tick + 1} s`))),
    Effect.ensuring(redraw("")),
  )
}

/** Trains on worker threads, so Ctrl-C is heard, and shows the progress of long work. */
export const layerThreads: Layer.Layer<Trainer> = Layer.succeed(Trainer, {
  train: (job) =>
    Effect.gen(function* () {
      const done = yield* Ref.make(0)
      const line = Effect.map(
        done,
        (count) => `training local (${job.variant}): ${count} of ${job.folds.length} models`,
      )
      yield* Effect.forkScoped(showProgress(line))
      const results = yield* Effect.forEach(
        Array.split(job.folds, Math.min(mostThreads, availableParallelism())),
        (folds) =>
          onThread({ ...job, folds }).pipe(
            Stream.tap(() => Ref.update(done, (count) => count + 1)),
            Stream.runCollect,
          ),
        { concurrency: "unbounded" },
      )
      return results.flatMap(Chunk.toReadonlyArray)
    }).pipe(Effect.scoped, Effect.withSpan("Trainer.train")),
})
