import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { InputError, type ReadError } from "../../../domain/base/files/InputError.js"
import type { Study } from "../../../domain/study/file/Study.js"
import type { Entry } from "../../../domain/study/labelling/Entry.js"
import { type Mistake, mistakeOf } from "../../../domain/study/sheet/errorsSheet.js"
import { ReportStore } from "../ReportStore.js"

/** The turns that some arm of a report got wrong. A report of other rows is refused: its answers would be misplaced. */
export const readMistakes = (
  study: Study,
  entries: ReadonlyArray<Entry>,
  report: string,
): Effect.Effect<ReadonlyArray<Mistake>, ReadError, ReportStore> =>
  Effect.gen(function* () {
    const store = yield* ReportStore
    const byId = new Map(entries.map((entry) => [entry.id, entry]))
    const mistakes: Array<Mistake> = []
    const rows = Stream.filter(store.rows(report), ({ source }) => source === "data")
    yield* Stream.runForEach(rows, (row) => {
      const entry = byId.get(row.turn_id)
      if (entry === undefined) {
        const problem = `has the turn ${row.turn_id}, which ${study.data} no longer has. Run the study again`
        return new InputError({ file: report, problem })
      }
      const mistake = mistakeOf(study, entry, row)
      return Effect.sync(() => mistake && mistakes.push(mistake))
    })
    return mistakes
  })
