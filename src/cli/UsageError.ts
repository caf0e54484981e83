import * as Data from "effect/Data"

/** A command can't do what it was asked, or its check did not pass. The message says why, and what to do instead. */
export class UsageError extends Data.TaggedError("UsageError")<{ readonly message: string }> {}
