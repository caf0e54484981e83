import * as fs from "node:fs"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { fileError } from "../../domain/base/files/FileError.js"
import { InputError, type ReadError } from "../../domain/base/files/InputError.js"
import { megabyte, tableLimits } from "../../domain/tables/Table.js"

/** From 128 KB on, V8 maps fresh pages for each string, which takes longer than reading it. */
const pieceBytes = 60 * 1024
/** Each read is a trip through the thread pool, so one brings several pieces. */
const readBytes = 8 * pieceBytes

const inPieces = (bytes: Uint8Array): ReadonlyArray<Uint8Array> =>
  Array.from({ length: Math.ceil(bytes.length / pieceBytes) }, (_, at) =>
    bytes.subarray(at * pieceBytes, (at + 1) * pieceBytes),
  )

/** A file's bytes piece by piece, or those of standard input for `-`. */
export const fileBytes = (file: string): Stream.Stream<Uint8Array, ReadError> =>
  Stream.unwrapScoped(
    Effect.gen(function* () {
      const failed = fileError("read", file)
      const size = file === "-" ? 0 : yield* Effect.try({ try: () => fs.statSync(file).size, catch: failed })
      if (size > tableLimits.fileBytes) {
        return yield* new InputError({ file, problem: `is over the limit of ${tableLimits.fileBytes / megabyte} MB` })
      }
      const source = yield* Effect.acquireRelease(
        Effect.sync(() => (file === "-" ? process.stdin : fs.createReadStream(file, { highWaterMark: readBytes }))),
        (opened) => Effect.sync(() => opened.destroy()),
      )
      // Without its `return`, which would wait for a pipe that stays silent: the scope closes the source instead.
      const pieces: AsyncIterator<Uint8Array> = source[Symbol.asyncIterator]()
      return Stream.fromAsyncIterable({ [Symbol.asyncIterator]: () => ({ next: () => pieces.next() }) }, failed)
    }),
  ).pipe(Stream.mapConcat(inPieces))
