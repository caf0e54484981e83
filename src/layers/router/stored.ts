/** The JSON files that the router keeps. Each carries a format version beside its fields. */
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import type { FileError } from "../../domain/base/files/FileError.js"
import { InputError } from "../../domain/base/files/InputError.js"
import { readJsonc } from "../../domain/base/files/jsonc.js"
import { NewerFormat, type StoreError } from "../../domain/base/files/StoreError.js"
import type { Guard } from "../../domain/router/guards.js"
import { storedFormat } from "../../domain/router/storedFormat.js"
import { readBytes, writeAtomically } from "../base/disk.js"

const check = <A>(is: Guard<A>, json: unknown, file: string): Either.Either<A, StoreError> => {
  const format = Predicate.hasProperty(json, "format") ? json.format : undefined
  if (Predicate.isNumber(format) && format > storedFormat) return Either.left(new NewerFormat({ path: file, format }))
  // Nothing of the file is quoted: it may hold a user's text.
  return is(json)
    ? Either.right(json)
    : Either.left(new InputError({ file, problem: "is damaged: its fields are not the ones that turnout wrote" }))
}

/** Fields that we don't know stay in the value, so they are written back too. */
export const readStored = <A>(file: string, is: Guard<A>): Effect.Effect<Option.Option<A>, StoreError> =>
  Effect.flatMap(readBytes(file), (bytes) =>
    Option.isNone(bytes)
      ? Effect.succeedNone
      : Effect.asSome(Either.flatMap(readJsonc(bytes.value, file), ({ value }) => check(is, value, file))),
  )

export const writeStored = (file: string, value: object): Effect.Effect<void, FileError> =>
  writeAtomically(file, `${JSON.stringify({ format: storedFormat, ...value })}\n`)
