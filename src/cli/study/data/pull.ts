import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import * as Effect from "effect/Effect"
import { InputError, type ReadError } from "../../../domain/base/files/InputError.js"
import { counted, firstFew } from "../../../domain/base/text/counted.js"
import * as DatabaseLayers from "../../../layers/tables/postgres/database.js"
import { type Pulled, pull as pullRows } from "../../../services/study/data/pull.js"
import { StudyFiles } from "../../../services/study/StudyFiles.js"
import type { DatabaseError } from "../../../services/tables/Database.js"
import { say, warn } from "../../output.js"
import { warnIfTracked } from "./git.js"
import { checkJsonLines, layerTables } from "./tables.js"

export interface PullFlags {
  readonly query: string
  readonly study: string | undefined
  readonly out: string | undefined
  readonly labels: string | undefined
  readonly strata: string | undefined
  readonly encoding: string | undefined
}

const summary = (
  out: string,
  strataColumn: string | undefined,
  { rows, withPrevious, strata, gold }: Pulled,
): string => {
  const listed = (counts: ReadonlyArray<readonly [string, number]>): string =>
    counts.map(([name, count]) => `${count.toLocaleString("en")} ${name}`).join(", ")
  return [
    `Wrote ${counted(rows, "row")} to ${out}`,
    `previous turn: ${listed([
      ["with", withPrevious],
      ["without", rows - withPrevious],
    ])}`,
    ...(strataColumn === undefined ? [] : [`${strataColumn}: ${listed(strata)}`]),
    `gold: ${listed(Object.entries(gold))}`,
  ].join("\n  ")
}

export const pull = (flags: PullFlags): Effect.Effect<void, ReadError | DatabaseError, CommandExecutor> =>
  Effect.gen(function* () {
    const files = yield* StudyFiles
    const study = flags.study === undefined ? undefined : yield* files.load(flags.study)
    const out = flags.out ?? study?.data
    if (out === undefined)
      return yield* new InputError({ file: "--out", problem: "name the file to write, or give --study" })
    yield* checkJsonLines(out)
    const strata = flags.strata ?? study?.strata?.column
    const pulled = yield* pullRows({
      query: { file: flags.query, sql: yield* files.text(flags.query) },
      out,
      labels:
        flags.labels === undefined
          ? undefined
          : { file: flags.labels, madeBy: study?.labels ?? "human", encoding: flags.encoding },
      questions: study?.questions,
      strata,
      columns: study?.columns,
    }).pipe(Effect.provide(DatabaseLayers.layerPostgres))

    yield* say(summary(out, strata, pulled))
    const { repeatedIds, offered, unmatched, overruled, keptAs } = pulled
    if (repeatedIds > 0)
      yield* warn(
        `an earlier row's turn_id is repeated in ${counted(repeatedIds, "row")}, which a study refuses. Check the query's joins`,
      )
    if (flags.labels !== undefined && offered === 0) {
      const where = study ? `the column ${study.gated.name}` : "a column that the query lacks"
      yield* warn(`${flags.labels} has no label in ${where}, so none was carried`)
    }
    if (unmatched > 0) yield* warn(`the query did not return ${counted(unmatched, "labelled turn")} of ${flags.labels}`)
    if (overruled.length > 0) {
      const cure = "To take those instead, use data merge --overwrite"
      yield* warn(`${out} keeps its own labels of ${firstFew(overruled)}, where ${flags.labels} has others. ${cure}`)
    }
    if (keptAs !== undefined) yield* warn(`${out} had labels that the new rows don't carry, so it is kept as ${keptAs}`)
    yield* Effect.forEach(keptAs === undefined ? [out] : [out, keptAs], warnIfTracked)
  }).pipe(Effect.provide(layerTables))
