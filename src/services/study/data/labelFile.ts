import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Ref from "effect/Ref"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import type { FileError } from "../../../domain/base/files/FileError.js"
import { InputError } from "../../../domain/base/files/InputError.js"
import { wantedBy } from "../../../domain/study/dataset/readRow.js"
import type { Study } from "../../../domain/study/file/Study.js"
import { type Edit, type Entry, referenceColumn } from "../../../domain/study/labelling/Entry.js"
import { entriesOf } from "../../../domain/study/labelling/entriesOf.js"
import { cellId } from "../../../domain/tables/cells.js"
import { renamedRows, withCells } from "../../../domain/tables/columns.js"
import { type Cells, isJsonLines, type Wanted } from "../../../domain/tables/Table.js"
import { TableReader } from "../../tables/TableReader.js"
import { TableWriter } from "../../tables/TableWriter.js"

/** Every save writes the whole file, so that it alone is always the truth. Past this size a key would lag. */
export const mostRowsToLabel = 100_000

/** A study's data, open for labelling. No other turnout writes to it meanwhile. */
export interface LabelFile {
  /** Where labels are saved. */
  readonly file: string
  readonly entries: ReadonlyArray<Entry>
  /** The edits are on the disk when this ends. */
  readonly save: (edits: ReadonlyArray<Edit>) => Effect.Effect<void, InputError | FileError>
}

/** The data file itself, where it is named as JSON Lines and the study gives it no other encoding than UTF-8. */
const labelledCopy = ({ data, encoding }: Study): string =>
  isJsonLines(data) && /^(utf-?8)?$/i.test(encoding ?? "") ? data : `${data.replace(/\.\w+$/, "")}.labelled.jsonl`

const wantedToLabel = (study: Study): Wanted => wantedBy(study, [referenceColumn(study)])

interface Loaded {
  readonly version: string | undefined
  readonly entries: ReadonlyArray<Entry>
  /** By `turn_id`, under the file's own names for its columns. */
  readonly rows: ReadonlyMap<string, Cells>
}

const load = (study: Study): Effect.Effect<Loaded, InputError | FileError, TableReader | TableWriter> =>
  Effect.gen(function* () {
    const [reader, writer] = yield* Effect.all([TableReader, TableWriter])
    const version = yield* writer.version(labelledCopy(study))
    const [file, encoding] = version === undefined ? [study.data, study.encoding] : [labelledCopy(study), undefined]
    const wanted = wantedToLabel(study)
    const read = yield* reader
      .rows(file, { ...wanted, encoding, keepNames: true })
      .pipe(Stream.take(mostRowsToLabel + 1), Stream.runCollect, Effect.map(Chunk.toReadonlyArray))
    if (read.length > mostRowsToLabel) {
      const problem = `has over ${mostRowsToLabel.toLocaleString("en")} rows, the limit for labelling. Pull a sample`
      return yield* new InputError({ file, problem })
    }
    const renamed = yield* renamedRows(file, read, wanted)
    const entries = yield* entriesOf(study, file, renamed)
    const rows = new Map(renamed.map(({ cells }, at) => [Either.merge(cellId(cells.turn_id)), read[at]?.cells ?? {}]))
    return { version, entries, rows }
  })

/** A study's turns with the labels saved so far. */
export const readEntries = (
  study: Study,
): Effect.Effect<ReadonlyArray<Entry>, InputError | FileError, TableReader | TableWriter> =>
  Effect.map(load(study), ({ entries }) => entries)

export const openLabelFile = (
  study: Study,
): Effect.Effect<LabelFile, InputError | FileError, TableReader | TableWriter | Scope.Scope> =>
  Effect.gen(function* () {
    const services = yield* Effect.context<TableReader | TableWriter>()
    const writer = yield* TableWriter
    const file = labelledCopy(study)
    const wanted = wantedToLabel(study)
    yield* writer.lock(file)
    const opened = yield* load(study)
    const latest = yield* Ref.make(opened)

    const save = (edits: ReadonlyArray<Edit>): Effect.Effect<void, InputError | FileError, TableReader | TableWriter> =>
      Effect.gen(function* () {
        // An editor takes no lock, and what it saved meanwhile must not be overwritten.
        const known = yield* Ref.get(latest)
        const now = (yield* writer.version(file)) === known.version ? known : yield* load(study)
        const rows = new Map(now.rows)
        for (const { id, cells } of edits) {
          const row = rows.get(id)
          if (row === undefined) return yield* new InputError({ file, problem: `no longer has the turn ${id}` })
          rows.set(id, withCells(row, cells, wanted))
        }
        yield* writer.write(file, Stream.fromIterable(rows.values()))
        yield* Ref.set(latest, { ...now, rows, version: yield* writer.version(file) })
      }).pipe(Effect.uninterruptible)

    return { file, entries: opened.entries, save: (edits) => Effect.provide(save(edits), services) }
  })
