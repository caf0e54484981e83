import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import * as Effect from "effect/Effect"
import * as Ref from "effect/Ref"
import * as Stream from "effect/Stream"
import { InputError, type ReadError } from "../../../domain/base/files/InputError.js"
import { type HostId, hostIds } from "../../../domain/router/hosts/Host.js"
import { dataRows } from "../../../domain/router/transcripts/TranscriptTurn.js"
import * as TranscriptsLayers from "../../../layers/router/transcripts/transcriptFiles.js"
import type { Paths } from "../../../services/router/Paths.js"
import { afterReading, nothingRead, readingText, Transcripts } from "../../../services/router/Transcripts.js"
import { TableWriter } from "../../../services/tables/TableWriter.js"
import { say } from "../../output.js"
import { warnIfTracked } from "./git.js"
import { checkIsNew, checkJsonLines, layerTables } from "./tables.js"

export interface TranscriptsFlags {
  readonly out: string
  readonly host: HostId | undefined
}

export const transcripts = ({ out, host }: TranscriptsFlags): Effect.Effect<void, ReadError, Paths | CommandExecutor> =>
  Effect.gen(function* () {
    yield* checkJsonLines(out)
    yield* checkIsNew(out)
    const [source, writer, reading] = yield* Effect.all([Transcripts, TableWriter, Ref.make(nothingRead)])
    const hosts = host === undefined ? hostIds : [host]
    const rows = source.read(hosts).pipe(
      Stream.tap((transcript) => Ref.update(reading, (before) => afterReading(before, transcript))),
      Stream.mapConcat(({ turns }) => dataRows(turns)),
    )
    const refuseIfEmpty = Effect.filterOrFail(
      reading,
      ({ turns }) => turns > 0,
      (read) =>
        new InputError({
          file: out,
          problem: `not written, as ${hosts.join(", ")} kept no prompt here. ${readingText(read)}`,
        }),
    )
    yield* writer.write(out, Stream.concat(rows, Stream.execute(refuseIfEmpty)))
    yield* say(`${readingText(yield* reading)}\nWrote them to ${out}; the gold column is route.`)
    yield* warnIfTracked(out)
  }).pipe(Effect.provide([layerTables, TranscriptsLayers.layerFiles]))
