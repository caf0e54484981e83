import { spawn } from "node:child_process"
import { once } from "node:events"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import { constFalse } from "effect/Function"
import * as Stream from "effect/Stream"
import type { Dump } from "../../../domain/router/transcripts/History.js"

class DumpFailed extends Data.TaggedError("DumpFailed") {}

const failed = (): DumpFailed => new DumpFailed()

/** The lines that a host's command prints. Fails where the program is missing, exits with an error or falls silent. */
export const dumpedLines = ({ program, args, variables }: Dump): Stream.Stream<string, DumpFailed> =>
  Effect.gen(function* () {
    const child = yield* Effect.acquireRelease(
      Effect.sync(() =>
        spawn(program, args, { env: { ...process.env, ...variables }, stdio: ["ignore", "pipe", "ignore"] }),
      ),
      (started) => Effect.sync(() => started.kill()),
    )
    const succeeded = once(child, "close").then(([code]) => code === 0, constFalse)
    return Stream.fromAsyncIterable<Uint8Array, DumpFailed>(child.stdout, failed).pipe(
      Stream.decodeText(),
      Stream.splitLines,
      Stream.concat(
        Stream.execute(
          Effect.filterOrFail(
            Effect.promise(() => succeeded),
            Boolean,
            failed,
          ),
        ),
      ),
    )
  }).pipe(Stream.unwrapScoped, Stream.timeoutFail(failed, "2 minutes"))
