import * as Effect from "effect/Effect"
import type { FileError } from "../../domain/base/files/FileError.js"
import type { InputError } from "../../domain/base/files/InputError.js"
import type { Study } from "../../domain/study/file/Study.js"
import { makePlan, type Plan } from "../../domain/study/run/Plan.js"
import type { TableReader } from "../tables/TableReader.js"
import { loggedColumns } from "./backends/column.js"
import { loadDataset } from "./loadDataset.js"

/** Reads and checks every row, so that a wrong one is found before any call is paid for. */
export const loadPlan = (study: Study): Effect.Effect<Plan, InputError | FileError, TableReader> =>
  Effect.gen(function* () {
    const logged = [study.candidate, study.incumbent].flatMap(loggedColumns)
    const data = yield* loadDataset(study, { file: study.data, purpose: "data", logged })
    const anchor = study.anchor
      ? yield* loadDataset(study, {
          file: study.anchor.data,
          purpose: "anchor",
          logged: loggedColumns(study.candidate),
        })
      : undefined
    return makePlan(study, data, anchor)
  })
