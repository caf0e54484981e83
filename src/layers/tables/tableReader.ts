/** The reader over files and standard input. A file's content tells its form, and each form's library loads on use. */
import * as Console from "effect/Console"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import { InputError } from "../../domain/base/files/InputError.js"
import { printable } from "../../domain/base/text/printable.js"
import { columnRenamer } from "../../domain/tables/columns.js"
import { megabyte, ParseError, type Parser, type TableRow, tableLimits } from "../../domain/tables/Table.js"
import { peek } from "../../services/tables/peek.js"
import { type ReadOptions, TableReader } from "../../services/tables/TableReader.js"
import { fileBytes } from "./bytes.js"
import { type Decoding, decoded } from "./decoding.js"
import { batchesOf, untilError } from "./parsed.js"

/** A text's first sign of its form: past empty lines, comments and a Markdown fence. */
const opening = (pieces: ReadonlyArray<string>): string =>
  pieces.join("").replace(/^(\s|(\/\/|#|```).*(\n|$)){0,4096}/, "")

const showsItsForm = (pieces: ReadonlyArray<string>): boolean =>
  /^\{.*\}\n|^[^[{].*\n|^\[\s*\S/.test(opening(pieces)) || pieces.join("").length > 4096

const parserFor = (file: string, start: string, options: ReadOptions): Effect.Effect<Parser<string, TableRow>> =>
  Effect.promise(async () =>
    /^(\{|\[\s*[{\]])/.test(start) || /\.(jsonl?|ndjson)$/i.test(file)
      ? (await import("../../domain/tables/jsonRows.js")).jsonParser(start, options)
      : (await import("../../domain/tables/csv.js")).csvParser(options),
  )

type Batch = ReadonlyArray<TableRow | ParseError>

const textBatches = <E>(text: Stream.Stream<string, E>, file: string, options: ReadOptions): Stream.Stream<Batch, E> =>
  Stream.unwrapScoped(
    Effect.gen(function* () {
      const [seen, whole] = yield* peek(text, showsItsForm)
      if (/^.*\0/.test(opening(seen))) return Stream.succeed([notATable])
      const parser = yield* parserFor(file, opening(seen), options)
      return batchesOf(whole, parser)
    }),
  )

const workbookBatch = <E>(bytes: Stream.Stream<Uint8Array, E>, options: ReadOptions): Effect.Effect<Batch, E> =>
  Effect.gen(function* () {
    const limit = tableLimits.unpackedWorkbookBytes
    const pieces: Array<Uint8Array> = []
    const size = yield* Stream.runFoldWhile(
      bytes,
      0,
      (total) => total <= limit,
      (total, piece) => {
        pieces.push(piece)
        return total + piece.length
      },
    )
    if (size > limit) return [new ParseError(`is over a workbook's limit of ${limit / megabyte} MB. Save it as CSV`)]
    const { readXlsx } = yield* Effect.promise(() => import("./xlsx.js"))
    return yield* readXlsx(Buffer.concat(pieces), options)
  })

const notATable = new ParseError("is not a table: JSON Lines, a JSON array, CSV, TSV and xlsx can be read")
const zipSignature = "504b0304"
/** Files that people mistake for a table, by their first bytes in hex. */
const lookalikes: ReadonlyArray<readonly [signature: string, error: ParseError]> = [
  ["d0cf11e0", new ParseError("is an old xls workbook, or has a password. Save it as xlsx or CSV, with none")],
  ["1f8b", new ParseError("is compressed. Unpack it first")],
  ["50415231", new ParseError("is a Parquet file. Save it as JSON Lines or CSV")],
  ["25504446", notATable],
  ["89504e47", notATable],
]

/** The rows in a stream of bytes, which messages call `file`. */
export const tableRows = <E>(
  bytes: Stream.Stream<Uint8Array, E>,
  file: string,
  options: ReadOptions & Decoding,
): Stream.Stream<TableRow, E | InputError> =>
  Stream.unwrapScoped(
    Effect.gen(function* () {
      const [seen, whole] = yield* peek(bytes, (pieces) => Buffer.concat(pieces).length >= 4)
      const signature = Buffer.concat(seen).toString("hex", 0, 4)
      const lookalike = lookalikes.find(([known]) => signature.startsWith(known))
      if (lookalike) return yield* new InputError({ file, problem: lookalike[1].problem })
      const batches: Stream.Stream<Batch, E | InputError> =
        signature === zipSignature
          ? Stream.fromEffect(workbookBatch(whole, options))
          : textBatches(decoded(whole, file, options), file, options)
      const rename = columnRenamer(options)
      const renamed = (batch: Batch): Batch => batch.map((row) => (row instanceof ParseError ? row : rename(row)))
      return untilError(options.keepNames ? batches : Stream.map(batches, renamed), file)
    }),
  )

/** Names on stderr, once for each file, an encoding other than Unicode that it detected. */
export const layerFiles: Layer.Layer<TableReader> = Layer.sync(TableReader, () => {
  const named = new Set<string>()
  return {
    rows: (path, options) => {
      const file = path === "-" ? "standard input" : path
      const onDetected = (encoding: string): Effect.Effect<void> =>
        Effect.suspend(() => {
          if (named.has(file)) return Effect.void
          named.add(file)
          return Console.error(printable(`turnout: ${file} is read as ${encoding}. If that is wrong, give --encoding`))
        })
      return tableRows(fileBytes(path), file, { ...options, onDetected }).pipe(Stream.withSpan("TableReader.rows"))
    },
  }
})
