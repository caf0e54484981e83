/** Qwen Code: `projects/<cwd>/chats/<session>.jsonl`. Subagents' transcripts lie in another folder. */
import * as Schema from "effect/Schema"
import {
  anyName,
  context,
  events,
  firstOf,
  type History,
  reply,
  said,
  shape,
  type TranscriptEvent,
  textsOf,
} from "../../transcripts/TranscriptEvent.js"
import { asTyped, editingTools } from "./events.js"

const Text = Schema.optional(Schema.String)
const ParentUuid = Schema.optional(Schema.NullOr(Schema.String))

const Part = Schema.Struct({
  text: Text,
  thought: Schema.optional(Schema.Unknown),
  functionCall: Schema.optional(Schema.Struct({ name: Schema.String })),
})

const Message = Schema.Struct({
  type: Schema.Literal("user", "assistant"),
  /** Absent from a typed prompt, unless that was typed in mid-turn. */
  subtype: Text,
  timestamp: Text,
  parentUuid: ParentUuid,
  message: Schema.Struct({ parts: Schema.Array(Part) }),
  /** Beside a hook's context: the prompt as the user saw it. */
  systemPayload: Schema.optional(Schema.Struct({ displayText: Text, hookContext: Text })),
})
type Message = typeof Message.Type

const Rewind = Schema.Struct({ subtype: Schema.Literal("rewind"), parentUuid: ParentUuid })

const hookContext = "<qwen:user-prompt-submit-context>"

function* fromUser({ subtype, message, systemPayload, timestamp }: Message): Iterable<TranscriptEvent> {
  if (subtype === "mid_turn_user_message") {
    for (const event of said(systemPayload?.displayText ?? "", timestamp))
      if (event._tag === "Prompt") yield { ...event, isMidTurn: true }
  }
  if (subtype !== undefined) return
  const typed = textsOf(message.parts).filter((text) => !text.startsWith(hookContext))
  const shown = systemPayload?.displayText
  yield* said(shown?.startsWith("/") ? shown : asTyped(typed.join("\n")), timestamp)
  yield* context(systemPayload?.hookContext ?? "")
}

function* fromAgent({ message: { parts } }: Message): Iterable<TranscriptEvent> {
  const tools = parts.flatMap(({ functionCall }) => functionCall?.name ?? [])
  yield* reply(parts)
  if (tools.some((tool) => editingTools.test(tool) || tool.endsWith("_plan_mode"))) yield { _tag: "Work" }
  if (tools.length > 0) yield { _tag: "Unfinished" }
}

export const history: History = {
  folder: ({ QWEN_RUNTIME_DIR }) => (QWEN_RUNTIME_DIR ? [QWEN_RUNTIME_DIR] : undefined),
  places: [[/^projects$/, anyName, /^chats$/, /\.jsonl$/]],
  readLine: firstOf(
    shape(Message, (line) =>
      line.type === "user"
        ? [{ _tag: "Events", key: line.parentUuid ?? "", events: [...fromUser(line)] }]
        : events(...fromAgent(line)),
    ),
    // A rewind hangs from the same row as the first prompt that it undid.
    shape(Rewind, ({ parentUuid }) => [{ _tag: "RewindTo", key: parentUuid ?? "" }]),
    shape(Schema.Struct({ type: Schema.Literal("system", "tool_result") }), () => []),
  ),
}
