import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Hash from "effect/Hash"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import { readClaudeLine } from "../../../domain/router/hosts/claude/history.js"
import { readCodexLine } from "../../../domain/router/hosts/codex/history.js"
import { readGeminiLine } from "../../../domain/router/hosts/gemini/history.js"
import type { HostId } from "../../../domain/router/hosts/Host.js"
import { Timeline } from "../../../domain/router/transcripts/Timeline.js"
import type { LineReader } from "../../../domain/router/transcripts/TranscriptEvent.js"
import { type TranscriptTurn, turnsOf } from "../../../domain/router/transcripts/TranscriptTurn.js"
import { tableLimits } from "../../../domain/tables/Table.js"
import { Paths } from "../../../services/router/Paths.js"
import { type Transcript, Transcripts } from "../../../services/router/Transcripts.js"
import { fileBytes } from "../../tables/bytes.js"

const any = /./

/** The names that lead from each host's folder to its transcripts. Subagents' lie deeper, and are left out. */
const stores: Readonly<Record<HostId, { readonly steps: ReadonlyArray<RegExp>; readonly readLine: LineReader }>> = {
  claude: { steps: [/^projects$/, any, /\.jsonl$/], readLine: readClaudeLine },
  codex: { steps: [/^sessions$/, any, any, any, /^rollout-.*\.jsonl$/], readLine: readCodexLine },
  gemini: { steps: [/^tmp$/, any, /^chats$/, /\.jsonl?$/], readLine: readGeminiLine },
}

const filesUnder = (folder: string, [step, ...rest]: ReadonlyArray<RegExp>): Stream.Stream<string> =>
  step === undefined
    ? Stream.succeed(folder)
    : Effect.try(() =>
        fs
          .readdirSync(folder)
          .filter((name) => step.test(name))
          .sort(),
      ).pipe(
        Effect.orElseSucceed(() => []),
        Stream.fromIterableEffect,
        Stream.flatMap((name) => filesUnder(path.join(folder, name), rest)),
      )

const readTranscript = (host: HostId, file: string): Effect.Effect<Transcript> =>
  Effect.gen(function* () {
    const timeline = new Timeline(stores[host].readLine)
    const isOneRecord = path.extname(file) === ".json"
    let open = ""
    // A line past the limit stops growing, and so no longer parses.
    const extend = (text: string): void => {
      if (open.length <= tableLimits.rowCharacters) open += text
    }
    const isUnreadable = yield* Stream.decodeText(fileBytes(file)).pipe(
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
      Effect.isFailure,
    )
    timeline.add(open)
    const turns = turnsOf(`${host}:${path.parse(file).name}`, timeline.events)
    return { host, turns, unknownLines: timeline.unknownLines, isUnreadable }
  })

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
    read: (hosts) =>
      Stream.suspend(() => {
        const withoutCopies = copyFilter()
        return Stream.fromIterable(hosts).pipe(
          Stream.flatMap((host) =>
            Stream.mapEffect(filesUnder(paths[host], stores[host].steps), (file) => readTranscript(host, file)),
          ),
          Stream.map((transcript) => ({ ...transcript, turns: withoutCopies(transcript.turns) })),
        )
      }),
  })),
)
