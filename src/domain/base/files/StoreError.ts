import * as Data from "effect/Data"
import type { ReadError } from "./InputError.js"

/** A later release wrote this file, so this one neither reads nor replaces it. */
export class NewerFormat extends Data.TaggedError("NewerFormat")<{ readonly path: string; readonly format: number }> {
  override get message(): string {
    return `${this.path} has format ${this.format}, from a newer turnout. Upgrade to use it`
  }
}

/** What can go wrong with a file that we keep. An `InputError` means that it is damaged. */
export type StoreError = ReadError | NewerFormat
