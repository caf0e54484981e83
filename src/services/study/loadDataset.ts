import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { FileError } from "../../domain/base/files/FileError.js"
import type { InputError } from "../../domain/base/files/InputError.js"
import { type Dataset, maxRows, type Source } from "../../domain/study/dataset/Dataset.js"
import { makeDataset } from "../../domain/study/dataset/makeDataset.js"
import { wantedBy } from "../../domain/study/dataset/readRow.js"
import type { Study } from "../../domain/study/file/Study.js"
import { TableReader } from "../tables/TableReader.js"

/** Reads the study's data, its anchor or a training file: all have one shape, and the study's `columns`. */
export const loadDataset = (
  study: Study,
  source: Source,
): Effect.Effect<Dataset, InputError | FileError, TableReader> =>
  Effect.gen(function* () {
    const reader = yield* TableReader
    const options = { ...wantedBy(study, source.logged), encoding: study.encoding }
    const table = yield* reader.rows(source.file, options).pipe(Stream.take(maxRows + 1), Stream.runCollect)
    return yield* makeDataset(study, source, Chunk.toReadonlyArray(table))
  })
