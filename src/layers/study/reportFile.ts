/** Reads `report.json` back in passes, a part at a time, so that its size is no limit. */

import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { constUndefined } from "effect/Function"
import * as Option from "effect/Option"
import * as ParseResult from "effect/ParseResult"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import type { FileError } from "../../domain/base/files/FileError.js"
import { InputError } from "../../domain/base/files/InputError.js"
import { firstIssue } from "../../domain/base/schema/firstIssue.js"
import { markSheet } from "../../domain/study/figures/markSheet.js"
import { Row } from "../../domain/study/record/Row.js"
import { Setup } from "../../domain/study/record/Setup.js"
import { type Part, partsParser } from "../../domain/study/report/jsonParts.js"
import { reportOf } from "../../domain/study/report/makeReport.js"
import { type Report, reportFormat } from "../../domain/study/report/Report.js"
import { sketchProblem } from "../../domain/study/sketch.js"
import { orInputError, type ParseError } from "../../domain/tables/Table.js"
import { fileBytes } from "../tables/bytes.js"
import { decoded } from "../tables/decoding.js"

type ReadError = InputError | FileError

const parts = (file: string): Stream.Stream<Part, ReadError> =>
  Stream.suspend(() => {
    const parser = partsParser()
    const checked = (found: Iterable<Part | ParseError>): Effect.Effect<ReadonlyArray<Part>, InputError> =>
      Either.all(Array.from(found, (part) => orInputError(file, part)))
    // Standard input can't be read twice.
    return decoded(fileBytes(file === "-" ? "./-" : file), file, undefined).pipe(
      Stream.mapEffect((piece) => checked(parser.push(piece))),
      Stream.concat(Stream.fromEffect(Effect.suspend(() => checked(parser.end())))),
      Stream.flattenIterables,
    )
  })

const rowParts = (file: string): Stream.Stream<Part, ReadError> =>
  Stream.filter(parts(file), ({ kind }) => kind === "row")

const decodePart = <A, I>(
  file: string,
  schema: Schema.Schema<A, I>,
): ((part: Part) => Either.Either<A, InputError>) => {
  const decode = ParseResult.decodeUnknownEither(schema)
  return ({ kind, text, line }) =>
    Either.try({
      try: (): unknown => JSON.parse(kind === "row" ? text : `{${text}}`),
      catch: () => new InputError({ file, line, problem: "what starts here is not valid JSON" }),
    }).pipe(
      Either.flatMap((json) =>
        Either.mapLeft(decode(json), (issue) => {
          const { path, problem } = firstIssue(issue)
          return new InputError({ file, line, field: path.map(String).join(".") || undefined, problem })
        }),
      ),
    )
}

/** The report's member `key`, decoded by a schema of an object that holds it. */
const member = <A, I>(file: string, key: string, schema: Schema.Schema<A, I>): Effect.Effect<A, ReadError> =>
  parts(file).pipe(
    Stream.filter(({ kind, text }) => kind === "member" && text.startsWith(`"${key}"`)),
    Stream.runHead,
    Effect.flatMap(
      Option.match({
        onNone: () => Either.left(new InputError({ file, problem: `is not a study's report.json: it has no ${key}` })),
        onSome: decodePart(file, schema),
      }),
    ),
  )

const readMeta = <A, I>(file: string, meta: Schema.Schema<A, I>): Effect.Effect<A, ReadError> =>
  Effect.gen(function* () {
    const { format } = yield* member(file, "format", Schema.Struct({ format: Schema.Int }))
    if (format !== reportFormat) {
      const problem = `is ${format}, and this turnout reads format ${reportFormat}. A newer report needs a newer turnout`
      return yield* new InputError({ file, field: "format", problem })
    }
    return (yield* member(file, "meta", Schema.Struct({ meta }))).meta
  })

/** Checks rows one by one. A file can be edited, so nothing that the run checked is taken on trust. */
const rowReader = (file: string, { questions }: Setup): ((part: Part) => Either.Either<Row, InputError>) => {
  const decodeRow = decodePart(file, Row)
  const criteria = new Map(questions.map(({ name, labels }) => [name, new Set(labels.map(String))]))
  const lines = { data: new Map<string, number>(), anchor: new Map<string, number>() }
  return (part) =>
    Either.flatMap(decodeRow(part), (row) => {
      const refuse = (field: string, problem: string): Either.Either<never, InputError> =>
        Either.left(new InputError({ file, line: part.line, field, problem }))
      const earlier = lines[row.source].get(row.turn_id)
      if (earlier !== undefined) return refuse("turn_id", `is the same as on line ${earlier}`)
      lines[row.source].set(row.turn_id, part.line)
      const [stray] = Object.entries(row.gold).find(([name, label]) => !criteria.get(name)?.has(String(label))) ?? []
      if (stray !== undefined) return refuse(`gold.${stray}`, `is outside the criteria, in turn ${row.turn_id}`)
      const problem = row.sketch === undefined ? undefined : sketchProblem(row.sketch, [])
      return problem === undefined ? Either.right(row) : refuse("sketch", problem.en)
    })
}

/** Every figure again, from the file's setup and rows. None of its own figures is read. */
export const recomputeReport = (file: string): Effect.Effect<Report, ReadError> =>
  Effect.gen(function* () {
    const { setup } = yield* readMeta(file, Schema.Struct({ setup: Setup }))
    const read = rowReader(file, setup)
    const sheet = markSheet(setup)
    yield* Stream.runForEach(rowParts(file), (part) => Either.map(read(part), sheet.add))
    return reportOf(sheet.study())
  })

/** What a file says of itself, to hold against what its rows give. Undefined where it doesn't say. */
export interface Claims {
  readonly verdict: string | undefined
  readonly rows: number | undefined
}

export const readClaims = (file: string): Effect.Effect<Claims> => {
  const verdict = member(file, "verdict", Schema.Struct({ verdict: Schema.String }))
  const meta = readMeta(file, Schema.Struct({ rows: Schema.Struct({ total: Schema.Int }) }))
  return Effect.zipWith(
    Effect.orElseSucceed(verdict, constUndefined),
    Effect.orElseSucceed(meta, constUndefined),
    (top, counts) => ({ verdict: top?.verdict, rows: counts?.rows.total }),
  )
}

/** The file's rows as JSON, each on one line. */
export const storedRows = (file: string): Stream.Stream<string, ReadError> =>
  Stream.map(rowParts(file), ({ text }) => (text.includes("\n") ? JSON.stringify(JSON.parse(text)) : text))

export interface ListedError {
  readonly gold: string
  /** Null for a refusal. */
  readonly predicted: string | null
  readonly count: number
  readonly turn_ids: ReadonlyArray<string>
}

const ErrorClass = Schema.Struct({
  gold: Schema.String,
  predicted: Schema.NullOr(Schema.String),
  count: Schema.Int,
  examples: Schema.Array(Schema.Struct({ turn_id: Schema.String })),
})

/** The classes of error that a report lists, the commonest first. */
export const readListedErrors = (file: string): Effect.Effect<ReadonlyArray<ListedError>, ReadError> =>
  Effect.map(readMeta(file, Schema.Struct({ errors: Schema.Array(ErrorClass) })), ({ errors }) =>
    errors.map(({ examples, ...cell }) => ({ ...cell, turn_ids: examples.map(({ turn_id }) => turn_id) })),
  )
