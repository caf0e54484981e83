import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Hash from "effect/Hash"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import { orElse } from "../../../domain/base/orElse.js"
import { type HostId, hosts } from "../../../domain/router/hosts/Host.js"
import type { Dump, History } from "../../../domain/router/transcripts/History.js"
import { Timeline } from "../../../domain/router/transcripts/Timeline.js"
import { type TranscriptTurn, turnsOf } from "../../../domain/router/transcripts/TranscriptTurn.js"
import { tableLimits } from "../../../domain/tables/Table.js"
import { Paths } from "../../../services/router/Paths.js"
import { type Transcript, Transcripts } from "../../../services/router/Transcripts.js"
import { fileBytes } from "../../tables/bytes.js"
import { homeIn } from "../home.js"
import { dumpedLines } from "./dumpedLines.js"

/** A folder that can't be read holds none. */
const filesUnder = (folder: string, [step, ...rest]: ReadonlyArray<RegExp>): ReadonlyArray<string> => {
  if (step === undefined) return [folder]
  const names = orElse(() => fs.readdirSync(folder), []).filter((name) => step.test(name))
  return names.sort().flatMap((name) => filesUnder(path.join(folder, name), rest))
}

const transcriptOf = (host: HostId, name: string, { events, unknownLines }: Timeline): Transcript => ({
  host,
  turns: turnsOf(`${host}:${name}`, events),
  unknownLines,
})

const readTranscript = (host: HostId, { shapes, isNamedByFolder }: History, file: string): Effect.Effect<Transcript> =>
  Effect.gen(function* () {
    const timeline = new Timeline(shapes)
    const isOneRecord = path.extname(file) === ".json"
    let open = ""
    // A line past the limit stops growing, and so no longer parses.
    const extend = (text: string): void => {
      if (open.length <= tableLimits.rowCharacters) open += text
    }
    const failure = yield* Stream.decodeText(fileBytes(file)).pipe(
      Stream.runForEach((piece) =>
        Effect.sync(() => {
          const [first = "", ...later] = isOneRecord ? [piece] : piece.split("\n")
          extend(first)
          for (const text of later) {
            timeline.add(open)
            open = text
          }
        }),
      ),
      Effect.match({ onFailure: ({ message }) => message, onSuccess: () => undefined }),
    )
    timeline.add(open)
    const { name } = path.parse(isNamedByFolder ? path.dirname(file) : file)
    return { ...transcriptOf(host, name, timeline), failure }
  })

/** Every conversation in a host's database. One that its command fails on counts as one unreadable file. */
const readDatabase = (host: HostId, { shapes }: History, file: string, dump: Dump): Stream.Stream<Transcript> =>
  dumpedLines(dump).pipe(
    Stream.drop(1),
    Stream.map((line) => ({ name: line.slice(0, line.indexOf("\t")), text: line.slice(line.indexOf("\t") + 1) })),
    Stream.groupAdjacentBy(({ name }) => name),
    Stream.map(([name, lines]) => {
      const timeline = new Timeline(shapes)
      for (const { text } of lines) timeline.add(text)
      return transcriptOf(host, name, timeline)
    }),
    Stream.catchAll(({ message }) => Stream.make({ host, turns: [], unknownLines: 0, failure: `${file}: ${message}` })),
  )

const transcriptsOf = (host: HostId, folder: string): Stream.Stream<Transcript> => {
  const load = hosts[host].history
  if (load === undefined) return Stream.empty
  return Stream.flatMap(Effect.promise(load), ({ history }) => {
    const root = path.resolve(...(history.folder?.(process.env, homeIn(process.env)) ?? [folder]))
    return Stream.fromIterable(history.places).pipe(
      Stream.mapConcat((place) => filesUnder(root, place)),
      Stream.flatMap((file) =>
        history.dump ? readDatabase(host, history, file, history.dump(file)) : readTranscript(host, history, file),
      ),
    )
  })
}

/** A fork copies a prompt with its time. */
const copyFilter = (): ((turns: ReadonlyArray<TranscriptTurn>) => ReadonlyArray<TranscriptTurn>) => {
  const seen = new Set<string>()
  const keyOf = ({ time, prompt }: TranscriptTurn): string => `${time} ${Hash.string(prompt)} ${prompt.length}`
  return (turns) => {
    const fresh = turns.filter((turn) => turn.time === undefined || !seen.has(keyOf(turn)))
    for (const turn of fresh) seen.add(keyOf(turn))
    return fresh
  }
}

export const layerFiles: Layer.Layer<Transcripts, never, Paths> = Layer.effect(
  Transcripts,
  Effect.map(Paths, (paths) => ({
    read: (ids) =>
      Stream.suspend(() => {
        const withoutCopies = copyFilter()
        return Stream.fromIterable(ids).pipe(
          Stream.flatMap((host) => transcriptsOf(host, paths[host])),
          Stream.map((transcript) => ({ ...transcript, turns: withoutCopies(transcript.turns) })),
        )
      }),
  })),
)
