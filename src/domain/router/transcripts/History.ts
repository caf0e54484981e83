/** How a host's transcripts are found and read. */
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import type { TranscriptEvent } from "./TranscriptEvent.js"

/** What one line of a transcript does to the conversation. */
export type Line =
  | TranscriptEvent
  /** A later line with the same `key` takes this one's place; with `branches`, it also undoes all that followed. */
  | {
      readonly _tag: "Events"
      readonly events: ReadonlyArray<TranscriptEvent>
      readonly key?: string | undefined
      readonly branches?: boolean
    }
  | { readonly _tag: "RewindTo"; readonly key: string }
  | { readonly _tag: "RollBack"; readonly prompts: number }
  /** The whole transcript is a subagent's, whose prompts no person typed. */
  | { readonly _tag: "Subagent" }

/** Reads the parsed lines that have one shape. Undefined for any other line. */
export type Shape = (record: unknown) => Iterable<Line> | undefined

export interface Dump {
  readonly program: string
  readonly args: ReadonlyArray<string>
  readonly variables: Readonly<Record<string, string>>
}

/** Where a host keeps its conversations, and how they are read. */
export interface History {
  /** The folder that holds them, where that is not the one with the host's settings. */
  readonly folder?: (variables: Partial<Record<string, string>>, home: string) => ReadonlyArray<string> | undefined
  /** Each place is the names that lead from that folder to transcripts, one pattern for each level. */
  readonly places: ReadonlyArray<ReadonlyArray<RegExp>>
  /**
   * For a host that keeps them all in a database: its own command that prints one. Under a heading, each line is a
   * conversation's id, a tab and a line of its transcript.
   */
  readonly dump?: (database: string) => Dump
  /** Set where every transcript has the same name, in a folder that is named after its conversation. */
  readonly isNamedByFolder?: true
  /** The first that fits a line reads it. */
  readonly shapes: ReadonlyArray<Shape>
}

export const anyName = /./

/** With no `read`, lines of this shape are known, and tell nothing. */
export const shape = <A, I>(schema: Schema.Schema<A, I>, read: (line: A) => Iterable<Line> = () => []): Shape => {
  const decode = Schema.decodeUnknownOption(schema)
  return (record) => Option.getOrUndefined(Option.map(decode(record), read))
}
