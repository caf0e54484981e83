import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { orElse } from "../../base/orElse.js"

const Text = Schema.optional(Schema.NullOr(Schema.String))

/** A host's event. The fields that the hosts share are checked, and an adapter reads its own with `textAt` and the like. */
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
})
export type RawEvent = typeof RawEvent.Type

/** The value at a path of fields, if there is one. Hosts change their own fields often, so a missing one is no fault. */
export const valueAt = (json: unknown, ...path: ReadonlyArray<string>): unknown =>
  path.reduce((value, key) => (Predicate.hasProperty(value, key) ? value[key] : undefined), json)

export const textAt = (json: unknown, ...path: ReadonlyArray<string>): string | undefined => {
  const value = valueAt(json, ...path)
  return Predicate.isString(value) ? value : undefined
}

export const listAt = (json: unknown, ...path: ReadonlyArray<string>): ReadonlyArray<unknown> => {
  const value = valueAt(json, ...path)
  return Array.isArray(value) ? value : []
}

/** Zero where there is no number. */
export const numberAt = (json: unknown, ...path: ReadonlyArray<string>): number => {
  const value = valueAt(json, ...path)
  return Predicate.isNumber(value) ? value : 0
}

/** A transcript's line as JSON. Undefined for one that is damaged, or still being written. */
export const parseRow = (line: string): unknown => orElse(() => JSON.parse(line), undefined)
