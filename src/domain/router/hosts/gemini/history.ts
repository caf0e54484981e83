/**
 * Gemini CLI: `tmp/<project>/chats/*.jsonl`. A message is written again, under its id, whenever it grows. Older
 * versions kept a whole chat as one record, in a `.json` file.
 */

import * as Schema from "effect/Schema"
import { isSlashCommand } from "../../routing/screen.js"
import { anyName, type History, type Line, shape } from "../../transcripts/History.js"
import { Content, context, reply, said, type TranscriptEvent, textOf } from "../../transcripts/TranscriptEvent.js"
import { withoutMentionedFiles } from "../commonHooks.js"

const Message = Schema.Struct({
  id: Schema.optional(Schema.String),
  type: Schema.Literal("user", "gemini"),
  timestamp: Schema.optional(Schema.String),
  content: Content,
  displayContent: Schema.optional(Content),
  toolCalls: Schema.optional(Schema.Array(Schema.Struct({ name: Schema.String }))),
})
type Message = typeof Message.Type

/** `$patch` brings the file in line with the model's history, as after a compaction. It unsays nothing. */
const Bookkeeping = Schema.Union(
  Schema.Struct({ $set: Schema.Object }),
  Schema.Struct({ $patch: Schema.Object }),
  Schema.Struct({ sessionId: Schema.String }),
  Schema.Struct({ type: Schema.Literal("info", "warning", "error") }),
)

const workTools = /^(write_file|replace|enter_plan_mode|exit_plan_mode)$/

const fromAgent = ({ content, toolCalls = [] }: Message): Iterable<TranscriptEvent> => {
  const tools = toolCalls.map(({ name }) => name)
  return reply(content, tools, workTools)
}

function* fromUser({ content, displayContent, timestamp }: Message): Iterable<TranscriptEvent> {
  const whole = textOf(content)
  const sent = withoutMentionedFiles(whole)
  const shown = displayContent === undefined ? sent : textOf(displayContent).trim()
  // A stop's reason is shown as the prompt that was typed. A real prompt is sent as shown, up to its first `@file`.
  const [opening = ""] = shown.split("@", 1)
  const isStopReason = !sent.trim().startsWith(opening.trim()) || said(sent, timestamp).length === 0
  if (!isStopReason || isSlashCommand(shown)) yield* said(withoutMentionedFiles(shown), timestamp)
  const hookContext = whole.lastIndexOf("<hook_context>")
  if (hookContext >= 0) yield* context(whole.slice(hookContext))
}

const readMessage = shape(Message, (line) => [
  { _tag: "Events", key: line.id, events: [...(line.type === "user" ? fromUser(line) : fromAgent(line))] },
])

const Messages = Schema.Struct({ messages: Schema.Array(Schema.Unknown) })

const readMessages = ({ messages }: typeof Messages.Type): ReadonlyArray<Line> =>
  messages.flatMap((message) => [...(readMessage(message) ?? [])])

const shapes = [
  readMessage,
  shape(Schema.Struct({ $rewindTo: Schema.String }), ({ $rewindTo }) => [{ _tag: "RewindTo", key: $rewindTo }]),
  shape(Schema.Struct({ $set: Messages }), ({ $set }) => readMessages($set)),
  shape(Schema.Struct({ kind: Schema.Literal("subagent") }), () => [{ _tag: "Subagent" }]),
  shape(Messages, readMessages),
  shape(Bookkeeping),
]

/** Subagents' transcripts lie deeper, and are left out. */
export const history: History = { places: [[/^tmp$/, anyName, /^chats$/, /\.jsonl?$/]], shapes }
