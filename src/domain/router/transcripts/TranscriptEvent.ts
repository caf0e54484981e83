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

export const textOf = (content: Content): string =>
  typeof content === "string"
    ? content
    : content.flatMap((part) => (typeof part === "string" ? part : part.thought ? [] : (part.text ?? []))).join("\n")

/** What the agent said, and the tools that it called. `workTools` are those that change files, or begin or end a plan. */
export function* reply(
  content: Content,
  tools: ReadonlyArray<string> = [],
  workTools?: RegExp,
): Iterable<TranscriptEvent> {
  const text = textOf(content)
  if (text.trim() !== "") yield { _tag: "Reply", text }
  if (tools.some((tool) => workTools?.test(tool))) yield { _tag: "Work" }
  if (tools.length > 0) yield { _tag: "Unfinished" }
}

export const context = (content: Content): ReadonlyArray<TranscriptEvent> =>
  holdsTable(textOf(content)) ? [{ _tag: "Table" }] : []

/** What a text in the user's role comes to. A stop's reason or a notification only carries the turn on. */
export const said = (text: string, time: string | undefined): ReadonlyArray<TranscriptEvent> => {
  if (/^\s*<(command-(name|message)|bash-(input|stdout)|user_shell_command)>/.test(text)) return [{ _tag: "Command" }]
  const typed = typedPart(text)?.trim()
  if (!typed) return /^\s*\[Request interrupted/.test(text) ? [{ _tag: "Unfinished" }] : []
  return isSlashCommand(typed) ? [{ _tag: "Command" }] : [{ _tag: "Prompt", text: typed, time }]
}

/** As `said`, for a text that was typed while the agent worked. */
export const saidMidTurn = (text: string, time: string | undefined): ReadonlyArray<TranscriptEvent> =>
  said(text, time).flatMap((event) => (event._tag === "Prompt" ? { ...event, isMidTurn: true } : []))
