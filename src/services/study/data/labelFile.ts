import * as Effect from "effect/Effect"
import * as Ref from "effect/Ref"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { InputError, type ReadError } from "../../../domain/base/files/InputError.js"
import { wantedBy } from "../../../domain/study/dataset/readRow.js"
import { withIds } from "../../../domain/study/dataset/rowIds.js"
import { idOf, matchSaved, savedLabel, withSaved } from "../../../domain/study/dataset/SavedLabel.js"
import type { Study } from "../../../domain/study/file/Study.js"
import { type Edit, type Entry, referenceColumn } from "../../../domain/study/labelling/Entry.js"
import { entriesOf } from "../../../domain/study/labelling/entriesOf.js"
import { renamedRows, withCells } from "../../../domain/tables/columns.js"
import { type Cells, isJsonLines } from "../../../domain/tables/Table.js"
import { readAll, type TableReader } from "../../tables/TableReader.js"
import { TableWriter } from "../../tables/TableWriter.js"
import { readSavedLabels } from "./readSavedLabels.js"

/** Every save writes the whole file, so that it alone is always the truth. Past this size a key would lag. */
export const mostRowsToLabel = 100_000

/** A study's data, open for labelling. No other turnout writes to it meanwhile. */
export interface LabelFile {
  /** Where labels are saved. */
  readonly file: string
  readonly entries: ReadonlyArray<Entry>
  /** The edits are on the disk when this ends. */
  readonly save: (edits: ReadonlyArray<Edit>) => Effect.Effect<void, ReadError>
}

/** The study's `label_file`; else its data, where that is JSON Lines in UTF-8; else a copy of the data. */
const destination = ({ labelFile, data, encoding }: Study): string =>
  labelFile ??
  (isJsonLines(data) && /^(utf-?8)?$/i.test(encoding ?? "") ? data : `${data.replace(/\.\w+$/, "")}.labelled.jsonl`)

interface Loaded {
  readonly version: string | undefined
  readonly entries: ReadonlyArray<Entry>
  /** The lines of the file that labels are saved in, by `turn_id`. */
  readonly lines: ReadonlyMap<string, Cells>
  /** Lines that belong to no turn any more. They are kept, since they are a person's work. */
  readonly spare: ReadonlyArray<Cells>
  /** A turn's line once it has the edit's cells. Undefined where there is no such turn. */
  readonly edited: (line: Cells | undefined, edit: Edit) => Cells | undefined
}

const load = (study: Study): Effect.Effect<Loaded, ReadError, TableReader | TableWriter> =>
  Effect.gen(function* () {
    const version = yield* Effect.flatMap(TableWriter, (writer) => writer.version(destination(study)))
    const isInPlace = study.labelFile === undefined && version !== undefined
    const [file, encoding] = isInPlace ? [destination(study), undefined] : [study.data, study.encoding]
    const wanted = wantedBy(study, [referenceColumn(study)])
    const read = yield* readAll(file, { ...wanted, encoding, keepNames: true }, mostRowsToLabel)
    const rows = withIds(study, yield* renamedRows(file, read, wanted))
    const saved = matchSaved(study, rows, yield* readSavedLabels(study))
    const entries = yield* entriesOf(study, file, withSaved(rows, saved))
    if (study.labelFile === undefined) {
      const lines = new Map(rows.map((row, at) => [idOf(row), read[at]?.cells ?? {}]))
      return { version, entries, lines, spare: [], edited: (line, { cells }) => line && withCells(line, cells, wanted) }
    }
    const byId = new Map(rows.map((row) => [idOf(row), row]))
    const edited: Loaded["edited"] = (line, { id, cells }) => {
      const row = byId.get(id)
      return row && savedLabel(study, row, Object.assign({}, line?.cells, cells))
    }
    return { version, entries, lines: saved.byId, spare: saved.outdated, edited }
  })

/** A study's turns with the labels saved so far. */
export const readEntries = (study: Study): Effect.Effect<ReadonlyArray<Entry>, ReadError, TableReader | TableWriter> =>
  Effect.map(load(study), ({ entries }) => entries)

export const openLabelFile = (
  study: Study,
): Effect.Effect<LabelFile, ReadError, TableReader | TableWriter | Scope.Scope> =>
  Effect.gen(function* () {
    const services = yield* Effect.context<TableReader | TableWriter>()
    const writer = yield* TableWriter
    const file = destination(study)
    yield* writer.lock(file)
    const opened = yield* load(study)
    const latest = yield* Ref.make(opened)

    const save = (edits: ReadonlyArray<Edit>): Effect.Effect<void, ReadError, TableReader | TableWriter> =>
      Effect.gen(function* () {
        // An editor takes no lock, and what it saved meanwhile must not be overwritten.
        const known = yield* Ref.get(latest)
        const now = (yield* writer.version(file)) === known.version ? known : yield* load(study)
        const lines = new Map(now.lines)
        for (const edit of edits) {
          const line = now.edited(lines.get(edit.id), edit)
          if (line === undefined) return yield* new InputError({ file, problem: `no longer has the turn ${edit.id}` })
          lines.set(edit.id, line)
        }
        yield* writer.write(file, Stream.fromIterable([...now.spare, ...lines.values()]))
        yield* Ref.set(latest, { ...now, lines, version: yield* writer.version(file) })
      }).pipe(Effect.uninterruptible)

    return { file, entries: opened.entries, save: (edits) => Effect.provide(save(edits), services) }
  })
