import * as Either from "effect/Either"
import { InputError } from "../../base/files/InputError.js"
import { lookup } from "../../base/schema/Dictionary.js"
import { didYouMean } from "../../base/text/nearest.js"
import { isBlank } from "../../tables/cells.js"
import { missingColumn } from "../../tables/columns.js"
import type { TableRow } from "../../tables/Table.js"
import type { Study } from "../file/Study.js"
import type { DataRow, Dataset, Source } from "./Dataset.js"
import { linkRows } from "./linkRows.js"
import { rowReader } from "./readRow.js"
import { columnWarnings, goldWarnings, rowWarnings } from "./warnings.js"

const neededColumns = ({ state, gated, strata }: Study, { purpose, logged = [] }: Source): ReadonlyArray<string> => [
  "turn_id",
  ...state,
  gated.name,
  ...(strata && purpose === "data" ? [strata.column] : []),
  ...logged,
]

/** A focus that no row is in would block the verdict, after every call had been paid for. */
const checkFocus = ({ strata, file }: Study, rows: ReadonlyArray<DataRow>): Either.Either<void, InputError> => {
  const found = new Set(rows.flatMap((row) => row.stratum ?? []))
  if (strata?.focus == null || found.has(strata.focus)) return Either.void
  const problem = `no row has "${strata.focus}" in the column ${strata.column}${didYouMean(strata.focus, found)}`
  return Either.left(new InputError({ file, field: "strata.focus", problem }))
}

/** Checks a file's rows against a study. The first thing that is wrong comes back with its line and column. */
export const makeDataset = (
  study: Study,
  source: Source,
  table: ReadonlyArray<TableRow>,
): Either.Either<Dataset, InputError> =>
  Either.gen(function* () {
    const { file } = source
    const refuse = (problem: string, line?: number): Either.Either<never, InputError> =>
      Either.left(new InputError({ file, line, problem }))

    const columns = new Set<string>()
    for (const { cells } of table) for (const name of Object.keys(cells)) columns.add(name)
    const missing = neededColumns(study, source).find((name) => !columns.has(name))
    if (missing !== undefined) {
      const sought = lookup(study.columns ?? {}, missing) ?? missing
      return yield* refuse(missingColumn(sought, [...columns]), table[0]?.line)
    }

    const loose = yield* Either.all(table.map(rowReader(study, source)))
    const rows = yield* linkRows(file, loose)
    if (rows.every(({ state }) => Object.values(state).every(isBlank))) {
      return yield* refuse(`has nothing to classify: ${study.state.join(", ")} is empty in every row`)
    }
    if (source.purpose === "anchor" && rows.every(({ gold }) => lookup(gold, study.gated.name) === undefined)) {
      return yield* refuse(`can't be an anchor: no row has gold for ${study.gated.name}`)
    }
    if (source.purpose !== "data") return { rows, warnings: [] }
    yield* checkFocus(study, rows)
    return {
      rows,
      warnings: [...columnWarnings(study, columns, rows), ...rowWarnings(loose), ...goldWarnings(study, rows)],
    }
  })
