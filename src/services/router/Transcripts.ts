import * as Context from "effect/Context"
import type * as Stream from "effect/Stream"
import { counted } from "../../domain/base/text/counted.js"
import type { HostId } from "../../domain/router/hosts/Host.js"
import type { TranscriptTurn } from "../../domain/router/transcripts/TranscriptTurn.js"

export interface Transcript {
  readonly host: HostId
  readonly turns: ReadonlyArray<TranscriptTurn>
  /** Lines that were skipped: of a shape that we don't know, damaged, or over the limit for a row. */
  readonly unknownLines: number
  /** Names the file and the cause, where it could not be read to its end. */
  readonly failure?: string | undefined
}

/** The conversations that the hosts keep on this machine. They are only ever read. */
export class Transcripts extends Context.Tag("turnout/Transcripts")<
  Transcripts,
  {
    /** One file at a time. A turn that a host has copied into a forked session comes once. */
    readonly read: (hosts: ReadonlyArray<HostId>) => Stream.Stream<Transcript>
  }
>() {}

/** What has been read so far. */
export interface ReadCounts {
  readonly conversations: number
  readonly turns: number
  readonly labelled: number
  readonly unknownLines: number
  readonly unreadableFiles: number
  readonly firstFailure?: string | undefined
}

export const nothingRead: ReadCounts = { conversations: 0, turns: 0, labelled: 0, unknownLines: 0, unreadableFiles: 0 }

export const afterReading = (before: ReadCounts, { turns, unknownLines, failure }: Transcript): ReadCounts => ({
  conversations: before.conversations + Math.min(1, turns.length),
  turns: before.turns + turns.length,
  labelled: before.labelled + turns.filter(({ label }) => label !== undefined).length,
  unknownLines: before.unknownLines + unknownLines,
  unreadableFiles: before.unreadableFiles + Number(failure !== undefined),
  firstFailure: before.firstFailure ?? failure,
})

export const readingText = ({
  conversations,
  turns,
  labelled,
  unknownLines,
  unreadableFiles,
  firstFailure,
}: ReadCounts): string =>
  [
    `Read ${counted(turns, "turn")} in ${counted(conversations, "conversation")}, ${labelled} with a label.`,
    ...(unknownLines > 0 ? [`Skipped ${counted(unknownLines, "line")} of an unknown shape.`] : []),
    ...(unreadableFiles > 0 ? [`Could not read ${counted(unreadableFiles, "file")} (${firstFailure}).`] : []),
  ].join(" ")
