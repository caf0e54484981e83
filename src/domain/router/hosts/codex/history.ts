/** Codex's events say what the person saw, and its items what the model was sent. */

import * as Schema from "effect/Schema"
import { anyName, type History, shape } from "../../transcripts/History.js"
import { Content, context, reply, said, type TranscriptEvent, textOf } from "../../transcripts/TranscriptEvent.js"
import { asTyped } from "./events.js"

type LineOf<Fields extends Schema.Struct.Fields> = Schema.Struct<{
  type: Schema.Literal<[string]>
  payload: Schema.Struct<Fields>
  timestamp: Schema.optional<typeof Schema.String>
}>

const line = <Fields extends Schema.Struct.Fields>(type: string, payload: Fields): LineOf<Fields> =>
  Schema.Struct({
    type: Schema.Literal(type),
    payload: Schema.Struct(payload),
    timestamp: Schema.optional(Schema.String),
  })

const Completed = line("event_msg", {
  type: Schema.Literal("item_completed"),
  item: Schema.Struct({ type: Schema.Literal("UserMessage", "AgentMessage"), content: Content }),
})
/** Up to version 0.146. */
const Said = line("event_msg", { type: Schema.Literal("user_message", "agent_message"), message: Schema.String })
const Developer = line("response_item", { role: Schema.Literal("developer"), content: Content })
const ToolCall = line("response_item", {
  type: Schema.Literal("function_call", "custom_tool_call", "local_shell_call"),
  name: Schema.optional(Schema.String),
})
const Changed = line("event_msg", { item: Schema.Struct({ type: Schema.Literal("FileChange", "Plan") }) })
const Planning = line("event_msg", {
  type: Schema.Literal("task_started"),
  collaboration_mode_kind: Schema.Literal("plan"),
})
const Aborted = line("event_msg", { type: Schema.Literal("turn_aborted") })
const RolledBack = line("event_msg", { type: Schema.Literal("thread_rolled_back"), num_turns: Schema.NonNegativeInt })
const Subagent = line("session_meta", {
  source: Schema.Record({ key: Schema.String, value: Schema.Unknown }).pipe(
    Schema.filter((source) => "subagent" in source),
  ),
})
const Bookkeeping = Schema.Struct({
  type: Schema.Literal(
    "session_meta",
    "event_msg",
    "response_item",
    "turn_context",
    "compacted",
    "world_state",
    "token_usage_record",
  ),
})

const message = (isUsers: boolean, content: Content, time: string | undefined): Iterable<TranscriptEvent> =>
  isUsers ? said(asTyped(textOf(content)), time) : reply(content)

const shapes = [
  shape(Completed, ({ payload: { item }, timestamp }) => message(item.type === "UserMessage", item.content, timestamp)),
  shape(Said, ({ payload, timestamp }) => message(payload.type === "user_message", payload.message, timestamp)),
  shape(Developer, ({ payload }) => context(payload.content)),
  shape(ToolCall, ({ payload }) => [{ _tag: payload.name === "apply_patch" ? "Work" : "Unfinished" }]),
  shape(Changed, () => [{ _tag: "Work" }]),
  shape(Planning, () => [{ _tag: "Planning" }]),
  shape(Aborted, () => [{ _tag: "Unfinished" }]),
  shape(RolledBack, ({ payload }) => [{ _tag: "RollBack", prompts: payload.num_turns }]),
  shape(Subagent, () => [{ _tag: "Subagent" }]),
  shape(Bookkeeping),
]

const rollout = /^rollout-.*\.jsonl$/

export const history: History = {
  places: [
    [/^sessions$/, anyName, anyName, anyName, rollout],
    [/^archived_sessions$/, rollout],
  ],
  shapes,
}
