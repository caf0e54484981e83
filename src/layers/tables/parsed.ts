import * as Stream from "effect/Stream"
import { InputError } from "../../domain/base/files/InputError.js"
import { ParseError, type Parser } from "../../domain/tables/Table.js"

type Batch<A> = ReadonlyArray<A | ParseError>

/** What a parser finds in each piece of a text, and at its end. */
export const batchesOf = <A, E>(
  text: Stream.Stream<string, E>,
  parser: Parser<string, A>,
): Stream.Stream<Batch<A>, E> =>
  Stream.concat(
    Stream.map(Stream.rechunk(text, 1), (piece) => [...parser.push(piece)]),
    Stream.sync(() => [...parser.end()]),
  )

/** The items before the first `ParseError`, which then fails the stream as an error in `file`. */
export const untilError = <A, E>(batches: Stream.Stream<Batch<A>, E>, file: string): Stream.Stream<A, E | InputError> =>
  Stream.flatMap(batches, (batch) => {
    const error = batch.find((item) => item instanceof ParseError)
    const before = batch.slice(0, error && batch.indexOf(error))
    const sound = Stream.fromIterable(before.filter((item): item is A => !(item instanceof ParseError)))
    return error ? Stream.concat(sound, Stream.fail(new InputError({ file, ...error }))) : sound
  })
