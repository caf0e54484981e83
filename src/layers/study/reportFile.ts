/** Reads `report.json` back in passes, a part at a time, so that its size is no limit. */

import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { constUndefined } from "effect/Function"
import * as Option from "effect/Option"
import * as ParseResult from "effect/ParseResult"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { InputError, type ReadError } from "../../domain/base/files/InputError.js"
import { firstIssue } from "../../domain/base/schema/firstIssue.js"
import type { GradedStudy } from "../../domain/study/figures/GradedStudy.js"
import { makeGrader } from "../../domain/study/figures/grader.js"
import { Row } from "../../domain/study/record/Row.js"
import { Setup } from "../../domain/study/record/Setup.js"
import { reportOf } from "../../domain/study/report/makeReport.js"
import { type Report, reportFormat } from "../../domain/study/report/Report.js"
import { sketchProblem } from "../../domain/study/sketch.js"
import { type JsonItem, jsonStream } from "../../domain/tables/jsonStream.js"
import type { Claims } from "../../services/study/ReportStore.js"
import { fileBytes } from "../tables/bytes.js"
import { decoded } from "../tables/decoding.js"
import { batchesOf, untilError } from "../tables/parsed.js"

/** A line that ends as turnout ends a row is one, and is left as text until a pass looks into it. */
const skim = (line: string): unknown => (line.endsWith("]}}") ? undefined : JSON.parse(line))

/** The file's rows, and those of its `members` that it has, in the file's order. */
const parts = (file: string, ...members: ReadonlyArray<string>): Stream.Stream<JsonItem, ReadError> =>
  Stream.suspend(() => {
    // Standard input can't be read twice.
    const text = decoded(fileBytes(file === "-" ? "./-" : file), file)
    return untilError(batchesOf(text, jsonStream({ rowsAt: ["rows"], members, parseLine: skim })), file)
  })

const decodePart = <A, I>(
  file: string,
  schema: Schema.Schema<A, I>,
): ((part: JsonItem) => Either.Either<A, InputError>) => {
  const decode = ParseResult.decodeUnknownEither(schema)
  return ({ member, value, line }) =>
    Either.mapLeft(decode(value), (issue) => {
      const { path, problem } = firstIssue(issue)
      const field = [...(member === undefined ? [] : [member]), ...path].map(String).join(".")
      return new InputError({ file, line, field: field || undefined, problem })
    })
}

const lacking = (file: string, key: string): InputError =>
  new InputError({ file, problem: `is not a study's report.json: it has no ${key}` })

const member = <A, I>(file: string, key: string, schema: Schema.Schema<A, I>): Effect.Effect<A, ReadError> =>
  parts(file, key).pipe(
    Stream.filter(({ member }) => member === key),
    Stream.runHead,
    Effect.flatMap(Option.match({ onNone: () => Either.left(lacking(file, key)), onSome: decodePart(file, schema) })),
  )

const readMeta = <A, I>(file: string, meta: Schema.Schema<A, I>): Effect.Effect<A, ReadError> =>
  Effect.gen(function* () {
    const format = yield* Effect.catchTag(member(file, "format", Schema.Int), "InputError", () =>
      lacking(file, "format"),
    )
    if (format !== reportFormat) {
      const problem = `is ${format}, and this turnout reads format ${reportFormat}. A newer report needs a newer turnout`
      return yield* new InputError({ file, field: "format", problem })
    }
    return yield* member(file, "meta", meta)
  })

/** Checks rows one by one. A file can be edited, so nothing that the run checked is taken on trust. */
const rowReader = (file: string, { questions }: Setup): ((part: JsonItem) => Either.Either<Row, InputError>) => {
  const decodeRow = decodePart(file, Row)
  const criteria = new Map(questions.map(({ name, labels }) => [name, new Set(labels.map(String))]))
  const lines = { data: new Map<string, number>(), anchor: new Map<string, number>() }
  const parse = ({ line, text, value }: JsonItem): Either.Either<JsonItem, InputError> =>
    Either.try({
      try: () => ({ line, value: value === undefined ? JSON.parse(text ?? "") : value }),
      catch: () => new InputError({ file, line, problem: "is not valid JSON. Look for a missing comma or quote" }),
    })
  return (part) =>
    Either.flatMap(Either.flatMap(parse(part), decodeRow), (row) => {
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

const readSetup = (file: string): Effect.Effect<Setup, ReadError> =>
  Effect.map(readMeta(file, Schema.Struct({ setup: Setup })), ({ setup }) => setup)

/** Gives what `use` makes of each row. A stream keeps its items alive for a while, so a large study passes none on. */
const mapRows = <A>(file: string, setup: Setup, use: (row: Row) => A): Stream.Stream<A, ReadError> =>
  Stream.suspend(() => {
    const read = rowReader(file, setup)
    const readAll = (chunk: Chunk.Chunk<JsonItem>): Either.Either<Array<A>, InputError> =>
      Either.all(Array.from(chunk, (part) => Either.map(read(part), use)))
    return parts(file).pipe(
      Stream.mapChunksEffect((chunk) => Either.map(readAll(chunk), Chunk.unsafeFromArray)),
      Stream.orElseIfEmptyStream(() => Stream.fail(lacking(file, "rows"))),
    )
  })

export const checkedRows = (file: string): Stream.Stream<Row, ReadError> =>
  Stream.flatMap(readSetup(file), (setup) => mapRows(file, setup, (row) => row))

/** The file's rows, graded right or wrong. None of its own figures is read. */
export const readGradedStudy = (file: string): Effect.Effect<GradedStudy, ReadError> =>
  Effect.gen(function* () {
    const setup = yield* readSetup(file)
    const grader = makeGrader(setup)
    yield* Stream.runDrain(mapRows(file, setup, grader.add))
    return grader.study()
  })

/** Every figure again, from the file's setup and rows. */
export const recomputeReport = (file: string): Effect.Effect<Report, ReadError> =>
  Effect.map(readGradedStudy(file), reportOf)

export const readClaims = (file: string): Effect.Effect<Claims> => {
  const verdict = member(file, "verdict", Schema.String)
  const meta = readMeta(file, Schema.Struct({ rows: Schema.Struct({ total: Schema.Int }) }))
  return Effect.zipWith(
    Effect.orElseSucceed(verdict, constUndefined),
    Effect.orElseSucceed(meta, constUndefined),
    (verdict, counts) => ({ verdict, rows: counts?.rows.total }),
  )
}

/** The file's rows as JSON, each on one line. */
export const storedRows = (file: string): Stream.Stream<string, ReadError> =>
  Stream.map(parts(file), ({ text, value }) => text ?? JSON.stringify(value))
