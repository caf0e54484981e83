/** What the commands over a study's files share. */

import * as path from "node:path"
import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { InputError, type ReadError } from "../../../domain/base/files/InputError.js"
import type { Study } from "../../../domain/study/file/Study.js"
import { isJsonLines } from "../../../domain/tables/Table.js"
import * as StudyFilesLayers from "../../../layers/study/studyFiles.js"
import * as TableReaderLayers from "../../../layers/tables/tableReader.js"
import * as TableWriterLayers from "../../../layers/tables/tableWriter.js"
import type { StudyFiles } from "../../../services/study/StudyFiles.js"
import type { TableReader } from "../../../services/tables/TableReader.js"
import { TableWriter } from "../../../services/tables/TableWriter.js"
import { say } from "../../output.js"
import { warnIfTracked } from "./git.js"

export const layerTables: Layer.Layer<TableReader | TableWriter | StudyFiles> = Layer.mergeAll(
  StudyFilesLayers.layerFiles,
  TableReaderLayers.layerFiles,
  TableWriterLayers.layerFiles,
)

/** A path as it must be typed into a shell. */
export const typed = (file: string): string => (/^[\p{L}\p{N}_./\\:-]+$/u.test(file) ? file : `"${file}"`)

/** An export never replaces a file, since someone may have labelled in it. */
export const checkIsNew = (file: string): Effect.Effect<void, ReadError, TableWriter> =>
  Effect.flatMap(TableWriter, (writer) => writer.version(file)).pipe(
    Effect.filterOrFail(
      (version) => version === undefined,
      () => new InputError({ file, problem: "exists, and may hold labels. Remove it, or choose another name" }),
    ),
  )

export const checkJsonLines = (file: string): Effect.Effect<void, InputError> =>
  isJsonLines(file)
    ? Effect.void
    : new InputError({ file, problem: "would be written as JSON Lines. Give --out a name that ends in .jsonl" })

/** Where labels went to a copy of the data, the study won't see them until it names that copy. */
export const pointAtCopy = (study: Study, file: string): Effect.Effect<void, never, CommandExecutor> => {
  if (file === study.data) return Effect.void
  if (file === study.labelFile) return warnIfTracked(file)
  const setting = `data: ${path.relative(path.dirname(study.file), file)}`
  const encoding = study.encoding === undefined ? "" : ", with no encoding"
  return say(`${study.data} is unchanged. To use these labels, put "${setting}" in ${study.file}${encoding}.`).pipe(
    Effect.zipRight(warnIfTracked(file)),
  )
}
