import * as Effect from "effect/Effect"
import { InputError, type ReadError } from "../../domain/base/files/InputError.js"
import { changeBetween, standingOf } from "../../domain/study/compare/Change.js"
import { type Compared, changeText } from "../../domain/study/compare/changeText.js"
import { gatedArm } from "../../domain/study/figures/GradedStudy.js"
import * as ReportStoreLayers from "../../layers/study/reportStore.js"
import { ReportStore } from "../../services/study/ReportStore.js"
import { say, warn } from "../output.js"
import { UsageError } from "../UsageError.js"

export interface CompareFlags {
  readonly before: string
  readonly after: string
  readonly check: boolean
}

const readGated = (source: string): Effect.Effect<Compared, ReadError, ReportStore> =>
  Effect.gen(function* () {
    const store = yield* ReportStore
    const study = yield* store.readGraded(source)
    const arm = gatedArm(study)
    if (arm === undefined) return yield* new InputError({ file: source, problem: "has no candidate to compare" })
    return { source, setup: study.setup, arm }
  })

export const compare = (flags: CompareFlags): Effect.Effect<void, ReadError | UsageError> =>
  Effect.gen(function* () {
    const before = yield* readGated(flags.before)
    const after = yield* readGated(flags.after)
    const change = changeBetween(before, after)
    yield* say(changeText(change, before, after))
    const blocked = yield* (yield* ReportStore).laterBlockedRun(flags.after)
    if (blocked !== undefined) {
      // `--check` gates a release, so it must not pass on the report that a blocked run left in place.
      const message = `${flags.after} is from before the last run, which was blocked: see ${blocked}`
      yield* flags.check ? new UsageError({ message }) : warn(message)
    }
    const standing = standingOf(change)
    if (change.n > 0 && (standing === "not-worse" || !flags.check)) return
    const problem = standing === "worse" ? "is worse than" : "can't be held in full against"
    return yield* new UsageError({ message: `${flags.after} ${problem} ${flags.before}` })
  }).pipe(Effect.provide(ReportStoreLayers.layerFiles))
