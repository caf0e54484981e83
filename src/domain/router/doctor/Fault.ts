import * as Schema from "effect/Schema"

/** Something that went wrong in the hook, which let the agent go on. */
export const Fault = Schema.Struct({
  /** Milliseconds since the epoch. */
  at: Schema.Number,
  area: Schema.Literal("event", "config", "state", "stats", "model", "remote", "bug"),
  message: Schema.String,
})
export type Fault = typeof Fault.Type
