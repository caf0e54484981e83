/** The JSON files that the router keeps. Each carries a format version beside its fields. */
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { decodeText } from "../../domain/files/decodeText.js"
import type { FileError } from "../../domain/files/FileError.js"
import { InputError } from "../../domain/files/InputError.js"
import { parseJsonc } from "../../domain/files/jsonc.js"
import { NewerFormat, type StoreError } from "../../domain/files/StoreError.js"
import { storedFormat } from "../../domain/version.js"
import { readBytes, writeAtomically } from "./disk.js"

/** Our own files are plain JSON. The slower reader takes one that an editor saved, or finds the damaged line. */
const parse = (bytes: Buffer, file: string): Either.Either<unknown, InputError> =>
  Either.orElse(
    Either.try((): unknown => JSON.parse(bytes.toString())),
    () =>
      decodeText(bytes, file).pipe(
        Either.flatMap((text) => parseJsonc(text, file)),
        Either.map(({ value }) => value),
      ),
  )

const decode = <A, I>(schema: Schema.Schema<A, I>, json: unknown, file: string): Either.Either<A, StoreError> => {
  const format = Predicate.hasProperty(json, "format") ? json.format : undefined
  if (Predicate.isNumber(format) && format > storedFormat) return Either.left(new NewerFormat({ path: file, format }))
  // The parser's own message would quote the file, which may hold a user's text.
  return Either.mapLeft(
    Schema.decodeUnknownEither(schema)(json, { onExcessProperty: "preserve" }),
    () => new InputError({ file, problem: "is damaged: its fields are not the ones that turnout wrote" }),
  )
}

/** Fields that we don't know stay in the value, so they are written back too. */
export const readStored = <A, I>(
  file: string,
  schema: Schema.Schema<A, I>,
): Effect.Effect<Option.Option<A>, StoreError> =>
  Effect.flatMap(
    readBytes(file),
    Option.match({
      onNone: () => Effect.succeedNone,
      onSome: (bytes) =>
        parse(bytes, file).pipe(
          Either.flatMap((json) => decode(schema, json, file)),
          Either.map(Option.some),
        ),
    }),
  )

export const writeStored = (file: string, value: object): Effect.Effect<void, FileError> =>
  writeAtomically(file, `${JSON.stringify({ format: storedFormat, ...value })}\n`)
