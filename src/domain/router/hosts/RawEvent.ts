import * as Schema from "effect/Schema"

const Text = Schema.optional(Schema.NullOr(Schema.String))

/** The fields that we read of any host's event. */
export const RawEvent = Schema.Struct({
  hook_event_name: Schema.String,
  session_id: Text,
  /** Set inside a subagent. */
  agent_id: Text,
  cwd: Text,
  transcript_path: Text,
  permission_mode: Text,
  prompt: Text,
  source: Text,
  last_assistant_message: Text,
  prompt_response: Text,
  background_tasks: Schema.optional(Schema.NullOr(Schema.Array(Schema.Unknown))),
})
export type RawEvent = typeof RawEvent.Type
