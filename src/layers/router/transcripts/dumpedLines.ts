import { spawn } from "node:child_process"
import { once } from "node:events"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { Dump } from "../../../domain/router/transcripts/History.js"

class DumpFailed extends Data.TaggedError("DumpFailed")<{ readonly message: string }> {}

/** The lines that a host's command prints. Fails where the program is missing, exits with an error or falls silent. */
export const dumpedLines = ({ program, args, variables }: Dump): Stream.Stream<string, DumpFailed> => {
  const failed = (how: string): DumpFailed => new DumpFailed({ message: `${program}, which reads it, ${how}` })
  return Effect.gen(function* () {
    const child = yield* Effect.acquireRelease(
      Effect.sync(() =>
        spawn(program, args, { env: { ...process.env, ...variables }, stdio: ["ignore", "pipe", "ignore"] }),
      ),
      (started) => Effect.sync(() => started.kill()),
    )
    const outcome: Promise<Effect.Effect<void, DumpFailed>> = once(child, "close").then(
      ([code, signal]) => (code === 0 ? Effect.void : Effect.fail(failed(`exited with ${code ?? signal}`))),
      () => Effect.fail(failed("can't be started from the PATH")),
    )
    return Stream.fromAsyncIterable<Uint8Array, DumpFailed>(child.stdout, () => failed("broke off")).pipe(
      Stream.decodeText(),
      Stream.splitLines,
      Stream.concat(Stream.execute(Effect.flatten(Effect.promise(() => outcome)))),
    )
  }).pipe(
    Stream.unwrapScoped,
    Stream.timeoutFail(() => failed("printed nothing for 2 minutes"), "2 minutes"),
  )
}
