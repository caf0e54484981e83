/** Qwen Code: `projects/<cwd>/chats/<session>.jsonl`. Subagents' transcripts lie in another folder. */

import * as Schema from "effect/Schema"
import { anyName, type History, shape } from "../../transcripts/History.js"
import { context, reply, said, saidMidTurn, type TranscriptEvent, textOf } from "../../transcripts/TranscriptEvent.js"
import { withoutMentionedFiles } from "../commonHooks.js"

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
  if (subtype === "mid_turn_user_message") yield* saidMidTurn(systemPayload?.displayText ?? "", timestamp)
  if (subtype !== undefined) return
  const typed = textOf(message.parts.filter(({ text }) => !text?.startsWith(hookContext)))
  const shown = systemPayload?.displayText
  yield* said(shown?.startsWith("/") ? shown : withoutMentionedFiles(typed), timestamp)
  yield* context(systemPayload?.hookContext ?? "")
}

const fromAgent = ({ message: { parts } }: Message): Iterable<TranscriptEvent> => {
  const tools = parts.flatMap(({ functionCall }) => functionCall?.name ?? [])
  return reply(parts, tools, /^(write_file|edit|notebook_edit)$|_plan_mode$/)
}

export const history: History = {
  folder: ({ QWEN_RUNTIME_DIR }) => (QWEN_RUNTIME_DIR ? [QWEN_RUNTIME_DIR] : undefined),
  places: [[/^projects$/, anyName, /^chats$/, /\.jsonl$/]],
  shapes: [
    shape(Message, (line) =>
      line.type === "user"
        ? [{ _tag: "Events", key: line.parentUuid ?? "", events: [...fromUser(line)] }]
        : fromAgent(line),
    ),
    // A rewind hangs from the same row as the first prompt that it undid.
    shape(Rewind, ({ parentUuid }) => [{ _tag: "RewindTo", key: parentUuid ?? "" }]),
    shape(Schema.Struct({ type: Schema.Literal("system", "tool_result") })),
  ],
}
