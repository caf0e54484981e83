import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { InputError, type ReadError } from "../../../domain/base/files/InputError.js"
import { lookup } from "../../../domain/base/schema/Dictionary.js"
import { labelsOf } from "../../../domain/classifier/Question.js"
import type { Study } from "../../../domain/study/file/Study.js"
import type { Entry } from "../../../domain/study/labelling/Entry.js"
import { type Mistake, mistakeOf } from "../../../domain/study/sheet/errorsSheet.js"
import { ReportStore } from "../ReportStore.js"

/**
 * The turns that some arm of a report got wrong. A report of other rows or other labels is refused: its answers would
 * be misplaced, or would all seem wrong.
 */
export const readMistakes = (
  study: Study,
  entries: ReadonlyArray<Entry>,
  report: string,
): Effect.Effect<ReadonlyArray<Mistake>, ReadError, ReportStore> =>
  Effect.gen(function* () {
    const store = yield* ReportStore
    const byId = new Map(entries.map((entry) => [entry.id, entry]))
    const labels = new Set(labelsOf(study.gated.question))
    const stale = (what: string, file: string): InputError =>
      new InputError({ file: report, problem: `has ${what}, which ${file} no longer has. Run the study again` })
    const mistakes: Array<Mistake> = []
    const rows = Stream.filter(store.rows(report), ({ source }) => source === "data")
    yield* Stream.runForEach(rows, (row) => {
      const entry = byId.get(row.turn_id)
      if (entry === undefined) return stale(`the turn ${row.turn_id}`, study.data)
      const gold = lookup(row.gold, study.gated.name)
      if (gold !== undefined && !labels.has(gold)) return stale(`the label ${gold}`, study.file)
      const mistake = mistakeOf(study, entry, row)
      return Effect.sync(() => mistake && mistakes.push(mistake))
    })
    return mistakes
  })
