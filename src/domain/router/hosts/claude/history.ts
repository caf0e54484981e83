/** Claude Code: `projects/<cwd>/<session>.jsonl`. */
import * as Schema from "effect/Schema"
import {
  anyName,
  Content,
  context,
  events,
  firstOf,
  type History,
  type LineReader,
  reply,
  said,
  shape,
  type TranscriptEvent,
  textsOf,
} from "../../transcripts/TranscriptEvent.js"
import { asTyped } from "./prompt.js"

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

/** The tools that change files, or begin or end a plan. */
const workTools = new Set(["Edit", "MultiEdit", "Write", "NotebookEdit", "EnterPlanMode", "ExitPlanMode"])

const blocks = ({ message: { content } }: Message, type: string): ReadonlyArray<string> =>
  typeof content === "string"
    ? []
    : content.flatMap((it) => (typeof it !== "string" && it.type === type ? (it.name ?? "") : []))

function* fromAssistant(line: Message): Iterable<TranscriptEvent> {
  const tools = blocks(line, "tool_use")
  if (!line.isApiErrorMessage) yield* reply(line.message.content)
  if (tools.some((tool) => workTools.has(tool))) yield { _tag: "Work" }
  if (line.isApiErrorMessage || tools.length > 0) yield { _tag: "Unfinished" }
}

function* fromUser(line: Message): Iterable<TranscriptEvent> {
  if (line.isCompactSummary || blocks(line, "tool_result").length > 0) return
  if (line.isMeta) return yield* context(line.message.content)
  yield* said(asTyped(textsOf(line.message.content).join("\n")), line.timestamp)
  if (line.permissionMode === "plan") yield { _tag: "Work" }
}

const readLine: LineReader = firstOf(
  shape(Schema.Struct({ isSidechain: Schema.Literal(true) }), () => []),
  shape(Message, (line) => {
    const found = [...(line.type === "user" ? fromUser(line) : fromAssistant(line))]
    // After a rewind, the new prompt hangs from the same message as the one that it undid.
    const key = found[0]?._tag === "Prompt" ? (line.parentUuid ?? undefined) : undefined
    return [{ _tag: "Events", events: found, key, branches: true }]
  }),
  shape(HookContext, ({ attachment }) => events(...context(attachment.content))),
  shape(Queued, ({ attachment, timestamp }) =>
    events(
      ...said(asTyped(textsOf(attachment.prompt).join("\n")), timestamp).flatMap((event) =>
        event._tag === "Prompt" ? { ...event, isMidTurn: true } : [],
      ),
    ),
  ),
  shape(Bookkeeping, () => []),
)

/** Subagents' transcripts lie deeper, and are left out. */
export const history: History = { places: [[/^projects$/, anyName, /\.jsonl$/]], readLine }
