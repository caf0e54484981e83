import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import type { FileError } from "../../domain/base/files/FileError.js"
import type { Localised } from "../../domain/base/text/Language.js"
import { version } from "../../domain/base/version.js"
import { labelsOf } from "../../domain/classifier/Question.js"
import type { ArmSetup, Setup } from "../../domain/study/record/Setup.js"
import type { Report } from "../../domain/study/report/Report.js"
import { gapsIn } from "../../domain/study/run/gaps.js"
import { Outcomes, recordRows } from "../../domain/study/run/Outcomes.js"
import { crashed, interrupted, stoppedAt } from "../../domain/study/run/wording.js"
import { askAll, type OnResult, type RunStopped } from "./askAll.js"
import type { ReadySide, Run } from "./prepareRun.js"
import { ReportStore } from "./ReportStore.js"

export interface Written {
  readonly report: Report
  readonly folder: string
  /** Why rows of a finished run have no answer, a line for each reason. */
  readonly gaps: ReadonlyArray<string>
}

/** Follows a run as it goes. */
export interface Observer {
  /** Runs as the asking starts. Its scope closes as the asking ends. */
  readonly whileAsking: Effect.Effect<void, never, Scope.Scope>
  readonly onResult: OnResult
  /** Runs however the run ends, by Ctrl-C too. */
  readonly onWritten: (written: Written) => Effect.Effect<void>
}

const armsOf = ({ role, spec, variants, repeats, backend }: ReadySide): ReadonlyArray<ArmSetup> => {
  const { model, pinned_model, price, folds } = backend
  const facts = { backend: spec.backend, model, pinned_model, repeats, price, ...(folds && { folds }) }
  return variants.map((variant) => ({ role, variant, ...facts }))
}

const whyStopped = (cause: Cause.Cause<RunStopped>): Localised =>
  Option.match(Cause.failureOption(cause), {
    onSome: ({ role, reason }) => stoppedAt(role, reason),
    onNone: () => (Cause.isDie(cause) ? crashed : interrupted),
  })

const setupOf = ({ study, sides, warnings }: Run, exit: Exit.Exit<void, RunStopped>): Setup => {
  const { title, language, gated, questions, confidence, gates, strata, watch, anchor } = study
  const further = Object.entries(questions).slice(1)
  return {
    title,
    language,
    client: `turnout ${version}`,
    questions: [
      { name: gated.name, labels: labelsOf(gated.question) },
      ...further.map(([name, question]) => ({ name, labels: labelsOf(question) })),
    ],
    arms: sides.flatMap(armsOf),
    confidence,
    gates,
    strata,
    watch,
    anchor: anchor && { accuracy: anchor.accuracy },
    warnings,
    stopped: Exit.isSuccess(exit) ? null : whyStopped(exit.cause)[language],
  }
}

/** Asks every row and writes the report. A run that ends early, by Ctrl-C too, still reports what it has got. */
export const runStudy = (
  run: Run,
  folder: string,
  observer: Observer,
): Effect.Effect<Report, FileError | RunStopped, ReportStore> =>
  Effect.uninterruptibleMask((restore) =>
    Effect.gen(function* () {
      const store = yield* ReportStore
      yield* store.prepare(folder)
      const outcomes = new Outcomes()
      const asking = Effect.zipRight(observer.whileAsking, askAll(run, outcomes, observer.onResult))
      const exit = yield* Effect.exit(restore(Effect.scoped(asking)))
      const rows = recordRows(run, outcomes)
      const report = yield* store.write({ setup: setupOf(run, exit), rows }, folder)
      yield* observer.onWritten({ report, folder, gaps: Exit.isSuccess(exit) ? gapsIn(rows) : [] })
      return yield* Effect.as(exit, report)
    }),
  ).pipe(Effect.withSpan("runStudy"))
