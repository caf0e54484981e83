import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { isSlashCommand } from "../routing/screen.js"
import { typedPart } from "../routing/systemText.js"
import { holdsTable } from "../routing/table.js"

/** What happened in a conversation, in terms that are the same for every host. */
export type TranscriptEvent =
  /** One that `isMidTurn` was typed while the agent worked, so the reply after it may answer the prompt before. */
  | { readonly _tag: "Prompt"; readonly text: string; readonly time: string | undefined; readonly isMidTurn?: boolean }
  | { readonly _tag: "Reply"; readonly text: string }
  /** The agent was sent the routing table, or the line that points back to it. */
  | { readonly _tag: "Table" }
  /** A slash or shell command: what follows answers it, and not the prompt before. */
  | { readonly _tag: "Command" }
  /** The agent went on with a tool, or was interrupted, so what it said so far was not its last word. */
  | { readonly _tag: "Unfinished" }
  /** Files were changed or a plan was being made, so a missing route line doesn't mean `chat`. */
  | { readonly _tag: "Work" }
  /** The next prompt is typed in plan mode, which makes its turn `Work`. */
  | { readonly _tag: "Planning" }

/** What one line of a transcript does to the conversation. */
export type Line =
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
  | { readonly _tag: "Unknown" }

/** Reads one parsed line of a host's transcript. */
export type LineReader = (record: unknown) => ReadonlyArray<Line>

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
  readonly readLine: LineReader
}

export const anyName = /./

export const events = (...list: ReadonlyArray<TranscriptEvent>): ReadonlyArray<Line> => [
  { _tag: "Events", events: list },
]

/** Reads the lines of one shape, and leaves the others to the next reader. */
export const shape = <A, I>(
  schema: Schema.Schema<A, I>,
  read: (line: A) => ReadonlyArray<Line>,
): ((record: unknown) => ReadonlyArray<Line> | undefined) => {
  const decode = Schema.decodeUnknownOption(schema)
  return (record) => Option.getOrUndefined(Option.map(decode(record), read))
}

export const firstOf =
  (...shapes: ReadonlyArray<ReturnType<typeof shape>>): LineReader =>
  (record) => {
    for (const read of shapes) {
      const lines = read(record)
      if (lines !== undefined) return lines
    }
    return [{ _tag: "Unknown" }]
  }

/** A message's content in any host: text, or parts of which some are text. */
export const Content = Schema.Union(
  Schema.String,
  Schema.Array(
    Schema.Union(
      Schema.String,
      Schema.Struct({
        type: Schema.optional(Schema.String),
        text: Schema.optional(Schema.String),
        name: Schema.optional(Schema.String),
        thought: Schema.optional(Schema.Unknown),
      }),
    ),
  ),
)
export type Content = typeof Content.Type

export const textsOf = (content: Content): ReadonlyArray<string> =>
  typeof content === "string"
    ? [content]
    : content.flatMap((part) => (typeof part === "string" ? part : part.thought ? [] : (part.text ?? [])))

export const reply = (content: Content): ReadonlyArray<TranscriptEvent> => {
  const text = textsOf(content).join("\n")
  return text.trim() === "" ? [] : [{ _tag: "Reply", text }]
}

export const context = (content: Content): ReadonlyArray<TranscriptEvent> =>
  textsOf(content).some(holdsTable) ? [{ _tag: "Table" }] : []

/** What a text in the user's role comes to. A stop's reason or a notification only carries the turn on. */
export const said = (text: string, time: string | undefined): ReadonlyArray<TranscriptEvent> => {
  if (/^\s*<(command-(name|message)|bash-(input|stdout)|user_shell_command)>/.test(text)) return [{ _tag: "Command" }]
  const typed = typedPart(text)?.trim()
  if (!typed) return /^\s*\[Request interrupted/.test(text) ? [{ _tag: "Unfinished" }] : []
  return isSlashCommand(typed) ? [{ _tag: "Command" }] : [{ _tag: "Prompt", text: typed, time }]
}
