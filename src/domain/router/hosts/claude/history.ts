/** Claude Code: `projects/<cwd>/<session>.jsonl`. */

import * as Schema from "effect/Schema"
import { anyName, type History, shape } from "../../transcripts/History.js"
import {
  Content,
  context,
  reply,
  said,
  saidMidTurn,
  type TranscriptEvent,
  textOf,
} from "../../transcripts/TranscriptEvent.js"
import { asTyped } from "./events.js"

const Flag = Schema.optional(Schema.NullOr(Schema.Boolean))

const Message = Schema.Struct({
  type: Schema.Literal("user", "assistant"),
  message: Schema.Struct({ content: Content }),
  timestamp: Schema.optional(Schema.String),
  parentUuid: Schema.optional(Schema.NullOr(Schema.String)),
  permissionMode: Schema.optional(Schema.String),
  isMeta: Flag,
  isCompactSummary: Flag,
  isApiErrorMessage: Flag,
})
type Message = typeof Message.Type

const HookContext = Schema.Struct({
  attachment: Schema.Struct({ type: Schema.Literal("hook_additional_context"), content: Content }),
})

/** A prompt that was typed while the agent worked. A task's notification is queued in the same way. */
const Queued = Schema.Struct({
  attachment: Schema.Struct({
    type: Schema.Literal("queued_command"),
    prompt: Content,
    commandMode: Schema.optional(Schema.Literal("prompt")),
    isMeta: Schema.optional(Schema.Literal(false)),
  }),
  timestamp: Schema.optional(Schema.String),
})

const Bookkeeping = Schema.Struct({
  type: Schema.String.pipe(
    Schema.pattern(
      /^(attachment|system|summary|progress|tag|pr-link|queue-operation|last-prompt|cost-state|tools-used|atis-latch|(permission-)?mode|(custom|ai)-title|agent-.*|api-request.*|file-history-.*)$/,
    ),
  ),
})

const workTools = /^(Edit|MultiEdit|Write|NotebookEdit|EnterPlanMode|ExitPlanMode)$/

const blocks = ({ message: { content } }: Message, type: string): ReadonlyArray<string> =>
  typeof content === "string"
    ? []
    : content.flatMap((it) => (typeof it !== "string" && it.type === type ? (it.name ?? "") : []))

const fromAssistant = (line: Message): Iterable<TranscriptEvent> =>
  line.isApiErrorMessage ? [{ _tag: "Unfinished" }] : reply(line.message.content, blocks(line, "tool_use"), workTools)

function* fromUser(line: Message): Iterable<TranscriptEvent> {
  if (line.isCompactSummary || blocks(line, "tool_result").length > 0) return
  if (line.isMeta) return yield* context(line.message.content)
  yield* said(asTyped(textOf(line.message.content)), line.timestamp)
  if (line.permissionMode === "plan") yield { _tag: "Work" }
}

const shapes = [
  shape(Schema.Struct({ isSidechain: Schema.Literal(true) })),
  shape(Message, (line) => {
    const found = [...(line.type === "user" ? fromUser(line) : fromAssistant(line))]
    // After a rewind, the new prompt hangs from the same message as the one that it undid.
    const key = found[0]?._tag === "Prompt" ? (line.parentUuid ?? undefined) : undefined
    return [{ _tag: "Events", events: found, key, branches: true }]
  }),
  shape(HookContext, ({ attachment }) => context(attachment.content)),
  shape(Queued, ({ attachment, timestamp }) => saidMidTurn(asTyped(textOf(attachment.prompt)), timestamp)),
  shape(Bookkeeping),
]

/** Subagents' transcripts lie deeper, and are left out. */
export const history: History = { places: [[/^projects$/, anyName, /\.jsonl$/]], shapes }
