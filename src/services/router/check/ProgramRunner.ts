import * as Context from "effect/Context"
import * as Data from "effect/Data"
import type * as Effect from "effect/Effect"

export interface Program {
  /** The program and its arguments. No shell reads them. */
  readonly words: ReadonlyArray<string>
  readonly folder: string
}

export class NotStarted extends Data.TaggedError("NotStarted")<{ readonly program: string; readonly code: string }> {
  override get message(): string {
    return `could not start ${this.program}: ${this.code === "ENOENT" ? "it is not installed, or not on PATH" : this.code}`
  }
}

/** Runs a project's checks. Only `turnout check` has this service, and the hook never does. */
export class ProgramRunner extends Context.Tag("turnout/ProgramRunner")<
  ProgramRunner,
  {
    /** Runs a program to its end with no input, shows its output as it comes, and gives its exit code. */
    readonly run: (program: Program) => Effect.Effect<number, NotStarted>
  }
>() {}
