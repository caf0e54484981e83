/** OpenCode keeps every conversation in one SQLite database, which `opencode db` reads. */

import * as Schema from "effect/Schema"
import { type History, shape } from "../../transcripts/History.js"
import { context, reply, said, type TranscriptEvent } from "../../transcripts/TranscriptEvent.js"
import { asTyped } from "./events.js"

/** A row for each message of the user's own sessions, without the tools' inputs and outputs. */
const query = `
  select message.session_id, json_object(
    'role', message.data ->> 'role',
    'agent', message.data ->> 'agent',
    'time', strftime('%Y-%m-%dT%H:%M:%fZ', message.time_created / 1000.0, 'unixepoch'),
    'error', message.data ->> '$.error.name',
    'parts', (
      select json_group_array(json_object(
        'text', data ->> 'text', 'tool', data ->> 'tool', 'synthetic', data ->> 'synthetic'
      ) order by id)
      from part where message_id = message.id and data ->> 'type' in ('text', 'tool')
    )
  )
  from message join session on session.id = message.session_id
  where session.parent_id is null
  order by session.time_created, session.id, message.time_created, message.id`

const Text = Schema.NullOr(Schema.String)

const Message = Schema.Struct({
  role: Schema.Literal("user", "assistant"),
  agent: Text,
  time: Schema.String,
  error: Text,
  /** A synthetic part is a file's contents, or a plugin's text. */
  parts: Schema.Array(Schema.Struct({ text: Text, tool: Text, synthetic: Schema.NullOr(Schema.Number) })),
})
type Message = typeof Message.Type

const textIn = ({ parts }: Message, areSynthetic: boolean): string =>
  parts.flatMap(({ text, synthetic }) => (Boolean(synthetic) === areSynthetic ? (text ?? []) : [])).join("\n")

function* fromUser(message: Message): Iterable<TranscriptEvent> {
  yield* said(asTyped(textIn(message, false)), message.time)
  yield* context(textIn(message, true))
  if (message.agent === "plan") yield { _tag: "Work" }
}

function* fromAgent(message: Message): Iterable<TranscriptEvent> {
  if (message.agent === "compaction") return
  const tools = message.parts.flatMap(({ tool }) => tool ?? [])
  yield* reply(textIn(message, false), tools, /^(write|edit|apply_patch)$/)
  if (message.error !== null) yield { _tag: "Unfinished" }
}

export const history: History = {
  folder: ({ XDG_DATA_HOME }, home) => (XDG_DATA_HOME ? [XDG_DATA_HOME, "opencode"] : [home, ".local/share/opencode"]),
  places: [[/^opencode(-\w+)?\.db$/]],
  dump: (database) => ({
    program: "opencode",
    args: ["db", "--pure", query.replace(/\s+/g, " ")],
    variables: { OPENCODE_DB: database },
  }),
  shapes: [shape(Message, (it) => (it.role === "user" ? fromUser(it) : fromAgent(it)))],
}
