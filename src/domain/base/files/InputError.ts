import * as Data from "effect/Data"
import * as Either from "effect/Either"
import type { FileError } from "./FileError.js"

/** Where in a user's file something stands. Lines count from 1. */
export interface Place {
  readonly file: string
  readonly line?: number | undefined
  readonly field?: string | undefined
}

/** A file, flag or variable of the user's holds something that we can't use. `problem` says what was expected. */
export class InputError extends Data.TaggedError("InputError")<Place & { readonly problem: string }> {
  override get message(): string {
    const line = this.line === undefined ? "" : `:${this.line}`
    const field = this.field === undefined ? "" : ` ${this.field}:`
    return `${this.file}${line}:${field} ${this.problem}`
  }
}

/** A user's file could not be read, or holds something that we can't use. */
export type ReadError = InputError | FileError

/** A reader's result, with what it found wrong as an error at that place. */
export const checkedAt = <A>(place: Place, result: Either.Either<A, string>): Either.Either<A, InputError> =>
  Either.mapLeft(result, (problem) => new InputError({ ...place, problem }))
