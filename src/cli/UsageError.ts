import * as Data from "effect/Data"

/** A command can't do what it was asked. The message says why, and what to type instead. */
export class UsageError extends Data.TaggedError("UsageError")<{ readonly message: string }> {}
