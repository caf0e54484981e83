import * as Effect from "effect/Effect"
import type { ReadError } from "../../domain/base/files/InputError.js"
import { type Dataset, maxRows, type Source } from "../../domain/study/dataset/Dataset.js"
import { makeDataset } from "../../domain/study/dataset/makeDataset.js"
import { wantedBy } from "../../domain/study/dataset/readRow.js"
import { withIds } from "../../domain/study/dataset/rowIds.js"
import { matchSaved, withSaved } from "../../domain/study/dataset/SavedLabel.js"
import { savedWarnings } from "../../domain/study/dataset/warnings.js"
import type { Study } from "../../domain/study/file/Study.js"
import { readAll, type TableReader } from "../tables/TableReader.js"
import { readSavedLabels } from "./data/readSavedLabels.js"

/** Reads the study's data, its anchor or a training file: all have one shape, and the study's `columns`. */
export const loadDataset = (study: Study, source: Source): Effect.Effect<Dataset, ReadError, TableReader> =>
  Effect.gen(function* () {
    const options = { ...wantedBy(study, source.logged), encoding: study.encoding }
    const table = withIds(study, yield* readAll(source.file, options, maxRows))
    const saved = matchSaved(study, table, source.purpose === "data" ? yield* readSavedLabels(study) : [])
    const { rows, warnings } = yield* makeDataset(study, source, withSaved(table, saved))
    return { rows, warnings: [...warnings, ...savedWarnings(saved)] }
  })
