import * as Data from "effect/Data"

/** A client can't be made from its variable or option. The value is never part of the error: it may be a key. */
export class SetupError extends Data.TaggedError("SetupError")<{
  readonly setting: string
  readonly problem: string
}> {
  override get message(): string {
    return `${this.setting} ${this.problem}`
  }
}
