import * as Cause from "effect/Cause"
import * as DateTime from "effect/DateTime"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import type { FileError } from "../../domain/base/files/FileError.js"
import type { Localised } from "../../domain/base/text/Language.js"
import { version } from "../../domain/base/version.js"
import { labelsOf } from "../../domain/classifier/Question.js"
import { type ArmSetup, Setup } from "../../domain/study/record/Setup.js"
import { makeReport } from "../../domain/study/report/makeReport.js"
import type { Report } from "../../domain/study/report/Report.js"
import { gapsIn } from "../../domain/study/run/gaps.js"
import { Outcomes, recordRows } from "../../domain/study/run/Outcomes.js"
import { crashed, interrupted, stoppedAt } from "../../domain/study/run/wording.js"
import { askAll, type OnResult, type RunStopped } from "./askAll.js"
import type { ReadySide, Run } from "./prepareRun.js"
import { blockedFolder, ReportStore } from "./ReportStore.js"

export interface Written {
  readonly report: Report
  readonly folder: string
  /** The folder that was asked for, where it keeps an earlier report and this one went elsewhere. */
  readonly kept: string | undefined
  /** Why rows of a finished run have no answer, a line for each reason. */
  readonly gaps: ReadonlyArray<string>
}

/** Follows a run as it goes. */
export interface Observer {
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

const hasAnswers = ({ arms, meta }: Report): boolean => meta.gated_arm !== null && (arms[meta.gated_arm]?.n ?? 0) > 0

/**
 * Whether the folder's report is worth more than this run's. A blocked run never replaces another verdict, and one
 * with no answer, as after a wrong key, never replaces a report that has some.
 */
const keepsEarlier = (report: Report, folder: string): Effect.Effect<boolean, never, ReportStore> =>
  Effect.gen(function* () {
    if (report.verdict !== "blocked") return false
    const store = yield* ReportStore
    const { verdict = "blocked" } = yield* store.claims(folder)
    if (verdict !== "blocked") return true
    return !hasAnswers(report) && Option.exists(yield* Effect.option(store.read(folder)), hasAnswers)
  })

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
      const date = DateTime.formatIsoDate(yield* DateTime.now)
      const outcomes = new Outcomes()
      const exit = yield* Effect.exit(restore(askAll(run, outcomes, observer.onResult)))
      const rows = recordRows(run, outcomes)
      const setup = { ...setupOf(run, exit), run: { date, ...run.digests, cached: outcomes.cached } }
      // Decoded as it will be when it is read back, so that both times it has the same keys in the same order.
      const report = makeReport({ setup: yield* Effect.orDie(Schema.decode(Setup)(setup)), rows })
      const kept = (yield* keepsEarlier(report, folder)) ? folder : undefined
      const target = kept === undefined ? folder : `${folder.replace(/[\\/]$/, "")}/${blockedFolder}`
      yield* store.write(report, rows, target)
      yield* observer.onWritten({ report, folder: target, kept, gaps: Exit.isSuccess(exit) ? gapsIn(rows) : [] })
      return yield* Effect.as(exit, report)
    }),
  ).pipe(Effect.withSpan("runStudy"))
