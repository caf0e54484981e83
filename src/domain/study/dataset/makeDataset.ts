import * as Either from "effect/Either"
import { isBlank } from "../../data/cells.js"
import { missingColumn } from "../../data/columns.js"
import type { TableRow } from "../../data/Table.js"
import { InputError } from "../../files/InputError.js"
import { lookup } from "../../schema/Dictionary.js"
import type { Localised } from "../../text/Language.js"
import { didYouMean } from "../../text/nearest.js"
import type { Study } from "../file/Study.js"
import { type DataRow, type Dataset, maxRows, type Source } from "./Dataset.js"
import { linkRows } from "./linkRows.js"
import { rowReader } from "./readRow.js"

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

function* warningsAbout(study: Study, columns: ReadonlySet<string>, rows: ReadonlyArray<DataRow>): Iterable<Localised> {
  for (const name of Object.keys(study.questions).filter((name) => !columns.has(name))) {
    yield {
      en: `The data has no column ${name}, so that question is asked and not scored.`,
      zh: `数据没有 ${name} 列，该问题照常提问，但不计分。`,
    }
  }
  const bringsOwn = ["previous_turn", "previous_user_message", "previous_assistant_message"].some((name) =>
    columns.has(name),
  )
  if (bringsOwn || !rows.some((row) => row.previousTurn)) return
  if (!columns.has("created_at") && !columns.has("previous_turn_id")) {
    yield {
      en: "The data has no created_at, so the turns of a case are taken in the order of their turn_id.",
      zh: "数据没有 created_at 列，同一案件内按 turn_id 排序。",
    }
  }
  if (!columns.has("assistant_message")) {
    yield {
      en: "The data has no assistant_message, so a previous turn holds only what the user said.",
      zh: "数据没有 assistant_message 列，上一轮只含用户的话。",
    }
  }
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
    if (table.length === 0) return yield* refuse("is empty; expected a row for each turn")
    if (table.length > maxRows) return yield* refuse(`has more rows than the limit of ${maxRows.toLocaleString("en")}`)

    const columns = new Set<string>()
    for (const { cells } of table) for (const name of Object.keys(cells)) columns.add(name)
    const missing = neededColumns(study, source).find((name) => !columns.has(name))
    if (missing !== undefined) {
      const sought = lookup(study.columns ?? {}, missing) ?? missing
      return yield* refuse(missingColumn(sought, [...columns]), table[0]?.line)
    }

    const rows = yield* linkRows(file, yield* Either.all(table.map(rowReader(study, source))))
    if (rows.every(({ state }) => Object.values(state).every(isBlank))) {
      return yield* refuse(`has nothing to classify: ${study.state.join(", ")} is empty in every row`)
    }
    if (source.purpose !== "data") return { rows, warnings: [] }
    yield* checkFocus(study, rows)
    return { rows, warnings: [...warningsAbout(study, columns, rows)] }
  })
