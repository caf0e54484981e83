import * as Command from "@effect/platform/Command"
import * as NodeContext from "@effect/platform-node/NodeContext"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { Dump } from "../../../domain/router/transcripts/TranscriptEvent.js"

class DumpFailed extends Data.TaggedError("DumpFailed") {}

/** The lines that a host's command prints. Fails where the program is missing, exits with an error or falls silent. */
export const dumpedLines = ({ program, args, variables }: Dump): Stream.Stream<string, DumpFailed> =>
  Command.make(program, ...args).pipe(
    Command.env(variables),
    Command.feed(""),
    Command.start,
    Effect.map(({ stdout, stderr, exitCode }) =>
      Stream.splitLines(Stream.decodeText(stdout)).pipe(
        Stream.drainFork(stderr),
        Stream.concat(Stream.execute(Effect.filterOrFail(exitCode, (code) => code === 0))),
      ),
    ),
    Stream.unwrapScoped,
    Stream.mapError(() => new DumpFailed()),
    Stream.timeoutFail(() => new DumpFailed(), "2 minutes"),
    Stream.provideLayer(NodeContext.layer),
  )
