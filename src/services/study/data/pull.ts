import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Stream from "effect/Stream"
import { checkedAt, InputError, type ReadError } from "../../../domain/base/files/InputError.js"
import { type Dictionary, lookup } from "../../../domain/base/schema/Dictionary.js"
import { hasNullLabel, type Question } from "../../../domain/classifier/Question.js"
import {
  asCarried,
  disagree,
  filledCells,
  hasGold,
  keeps,
  labelSpeller,
  overlay,
} from "../../../domain/study/pull/carry.js"
import { type Counts, RowCounter } from "../../../domain/study/pull/RowCounter.js"
import { cellAt, cellId, isBlank } from "../../../domain/tables/cells.js"
import { locateColumns, missingColumn } from "../../../domain/tables/columns.js"
import type { Cells, Wanted } from "../../../domain/tables/Table.js"
import { noteColumns, turnColumns } from "../../../domain/tables/Turn.js"
import { Database, type DatabaseError } from "../../tables/Database.js"
import { peek } from "../../tables/peek.js"
import { TableReader } from "../../tables/TableReader.js"
import { TableWriter } from "../../tables/TableWriter.js"

export interface PullOptions {
  readonly query: { readonly file: string; readonly sql: string }
  readonly out: string
  /** An earlier file whose gold is carried over, and who made the gold that it doesn't mark. */
  readonly labels?:
    | { readonly file: string; readonly madeBy: "human" | "model"; readonly encoding?: string | undefined }
    | undefined
  /** The gated one first. Without them, gold is any column of the earlier files that the query lacks. */
  readonly questions?: Dictionary<Question> | undefined
  readonly strata?: string | undefined
  readonly columns?: Wanted["columns"]
}

export interface Pulled extends Counts {
  /** The labelled turns of `labels`, and those of them that the query did not return. */
  readonly offered: number
  readonly unmatched: number
  /** The turns that keep their own labels, where `labels` has others. */
  readonly overruled: ReadonlyArray<string>
  /** Where the file that was replaced is kept, since it holds labels that the new one doesn't. */
  readonly keptAs: string | undefined
}

type LabelsById = ReadonlyMap<string, Cells>

/** The labelled rows of an earlier file. Nothing else of it is held. */
const readLabels = (
  file: string,
  options: PullOptions,
  queried: ReadonlyArray<string>,
  encoding?: string,
): Effect.Effect<LabelsById, ReadError, TableReader> =>
  Effect.gen(function* () {
    const reader = yield* TableReader
    const { questions, columns } = options
    const gold = questions && Object.keys(questions)
    const expect = [...turnColumns, ...noteColumns, ...(gold ?? queried)]
    const spelt = labelSpeller(questions ?? {})
    const isGold = (column: string): boolean => !turnColumns.includes(column) && !queried.includes(column)
    const found = new Map<string, Cells>()
    const rows = reader.rows(file, { expect, columns, nullIsLabel: hasNullLabel(questions ?? {}), encoding })
    yield* Stream.runForEach(rows, ({ line, cells }) => {
      const labels = spelt(filledCells(cells, [...(gold ?? Object.keys(cells).filter(isGold)), ...noteColumns]))
      if (!hasGold(labels) && labels.sketch === undefined) return Effect.void
      if (!("turn_id" in cells)) return new InputError({ file, problem: missingColumn("turn_id", Object.keys(cells)) })
      const refuse = (problem: string): Effect.Effect<never, InputError> =>
        Effect.fail(new InputError({ file, line, field: "turn_id", problem }))
      const id = cellId(cells.turn_id)
      if (Either.isLeft(id)) return refuse(id.left)
      const twin = found.get(id.right) ?? {}
      if (!keeps(labels, twin)) return refuse(`an earlier row labels ${id.right} differently`)
      return Effect.sync(() => found.set(id.right, labels))
    })
    return found
  })

interface Carrier {
  readonly carry: (row: Cells) => Cells
  readonly counter: RowCounter
  readonly offered: number
  /** The labelled turns of `out`, and of `labels`, that no row has taken over so far. */
  readonly lost: ReadonlySet<string>
  readonly unmatched: ReadonlySet<string>
  readonly overruled: ReadonlyArray<string>
}

/** Lays earlier labels over the rows of a query whose columns are `names`, and counts as it goes. */
const makeCarrier = (
  options: PullOptions,
  names: ReadonlyArray<string>,
): Effect.Effect<Carrier, ReadError, TableReader | TableWriter> =>
  Effect.gen(function* () {
    const { file } = options.query
    const gold = Object.keys(options.questions ?? {})
    const spelt = labelSpeller(options.questions ?? {})
    const expect = [...turnColumns, ...noteColumns, ...gold, ...(options.strata ? [options.strata] : [])]
    const located = yield* checkedAt({ file }, locateColumns(names, { expect, columns: options.columns }))
    const lacking = ["turn_id", options.strata].find((column) => column !== undefined && !located.has(column))
    if (lacking !== undefined) return yield* new InputError({ file, problem: missingColumn(lacking, names) })

    const writer = yield* TableWriter
    const { labels, out } = options
    const none: LabelsById = new Map()
    const current = (yield* writer.version(out)) === undefined ? none : yield* readLabels(out, options, names)
    const carried = labels ? yield* readLabels(labels.file, options, names, labels.encoding) : none
    const [lost, unmatched] = [new Set(current.keys()), new Set(carried.keys())]
    const overruled: Array<string> = []
    const counter = new RowCounter(options.strata)
    const theirName = (column: string): string => located.get(column) ?? lookup(options.columns ?? {}, column) ?? column

    const carry = (row: Cells): Cells => {
      const ours: Cells = Object.fromEntries([...located].map(([column, name]) => [column, row[name]]))
      const id = Either.getOrElse(cellId(ours.turn_id), () => "")
      const [own, offered] = [current.get(id) ?? {}, carried.get(id)]
      // What the file says may be a person's correction of the very label that is offered again.
      const isOverruled = offered !== undefined && disagree(own, offered)
      if (isOverruled) overruled.push(id)
      const old = isOverruled ? undefined : offered
      // Gold that the database itself holds is newer than the copy of it that an earlier pull wrote.
      const kept = overlay(own, spelt(filledCells(ours, Object.keys(own))))
      const added = old
        ? overlay(kept, asCarried({ ...old, ...filledCells(kept, ["sketch"]) }, labels?.madeBy ?? "human"))
        : kept
      if (keeps(added, own)) lost.delete(id)
      unmatched.delete(id)
      const [gated] = gold
      const isLabelled = gated === undefined ? hasGold(added) : !isBlank(cellAt({ ...ours, ...added }, gated))
      const wasCarried = (old !== undefined && hasGold(old)) || added.gold_source === "carried"
      counter.add(ours, !isLabelled ? "missing" : wasCarried ? "carried" : "new")
      const entries = Object.entries(added).map(([column, cell]) => [theirName(column), cell])
      return entries.length === 0 ? row : { ...row, ...Object.fromEntries(entries) }
    }
    return { carry, counter, offered: carried.size, lost, unmatched, overruled }
  })

/**
 * Streams a query's rows to a data file. Labels that the file already has stay with their turns, and `labels` are
 * added where they agree. Memory grows with the labelled rows alone.
 */
export const pull = (
  options: PullOptions,
): Effect.Effect<Pulled, DatabaseError | ReadError, Database | TableReader | TableWriter> =>
  Effect.gen(function* () {
    const [database, writer] = yield* Effect.all([Database, TableWriter])
    const [[first], rows] = yield* peek(database.rows(options.query.sql), (seen) => seen.length > 0)
    if (first === undefined) {
      return yield* new InputError({ file: options.query.file, problem: "returned no rows, so nothing was written" })
    }
    yield* writer.lock(options.out)
    const { carry, counter, offered, lost, unmatched, overruled } = yield* makeCarrier(options, Object.keys(first))
    let keptAs: string | undefined
    const keepWhatWouldBeLost = Effect.gen(function* () {
      if (lost.size > 0) keptAs = yield* writer.setAside(options.out)
    })
    yield* writer.write(options.out, Stream.concat(Stream.map(rows, carry), Stream.execute(keepWhatWouldBeLost)))
    return { ...counter.counts(), offered, unmatched: unmatched.size, overruled, keptAs }
  }).pipe(Effect.scoped)
