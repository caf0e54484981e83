import * as path from "node:path"
import * as Cause from "effect/Cause"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Option from "effect/Option"
import type { FileError } from "../../domain/base/files/FileError.js"
import type { InputError } from "../../domain/base/files/InputError.js"
import type { Language, Localised } from "../../domain/base/text/Language.js"
import type { SetupError } from "../../domain/classifier/remote/SetupError.js"
import type { Report } from "../../domain/study/report/Report.js"
import { reportFiles, summary } from "../../domain/study/report/summary.js"
import { roles } from "../../domain/study/report/words/zh.js"
import { forecastText } from "../../domain/study/run/forecast.js"
import { gapsIn } from "../../domain/study/run/gaps.js"
import { Ledger } from "../../domain/study/run/Ledger.js"
import type { Plan } from "../../domain/study/run/Plan.js"
import { makeFolder } from "../../layers/base/disk.js"
import { openBackends } from "../../layers/study/backends.js"
import { writeReport } from "../../layers/study/reportStore.js"
import { loadStudy } from "../../layers/study/studyFiles.js"
import * as TrainerLayers from "../../layers/study/trainer.js"
import * as TableReaderLayers from "../../layers/tables/tableReader.js"
import * as TableWriterLayers from "../../layers/tables/tableWriter.js"
import type { Paths } from "../../services/router/Paths.js"
import { type Entrant, type RunStopped, recordOf, runStudy, warningsOf } from "../../services/study/askAll.js"
import { forecastStudy } from "../../services/study/forecastStudy.js"
import { loadPlan } from "../../services/study/prepareRun.js"
import { TableWriter } from "../../services/tables/TableWriter.js"
import { say, warn } from "../output.js"
import { makeMeter } from "./progress.js"

export interface RunFlags {
  readonly file: string
  readonly out: string | undefined
  readonly dryRun: boolean
  readonly offline: boolean
  readonly check: boolean
  readonly encoding: string | undefined
}

class CheckFailed extends Data.TaggedError("CheckFailed")<{ readonly verdict: string }> {
  override get message(): string {
    return `the verdict is ${this.verdict}, and --check wants pass`
  }
}

const interrupted: Localised = { en: "it was interrupted", zh: "被手动中断" }
const crashed: Localised = { en: "a fault in turnout", zh: "turnout 自身出错" }

const whyStopped = (exit: Exit.Exit<void, RunStopped>, language: Language): string | null =>
  Exit.isSuccess(exit)
    ? null
    : Option.match(Cause.failureOption(exit.cause), {
        onSome: ({ role, reason }) => ({ en: `${role}: ${reason.en}`, zh: `${roles[role]}：${reason.zh}` })[language],
        onNone: () => (Cause.isDie(exit.cause) ? crashed : interrupted)[language],
      })

/** An offline run on the wrong cache or base URL must not cost the only copy of answers that were paid for. */
const keepEarlierReport = (
  entrants: ReadonlyArray<Entrant>,
  ledger: Ledger,
  folder: string,
): Effect.Effect<void, FileError, TableWriter> =>
  Effect.gen(function* () {
    const foundNothing = ({ side, backend }: Entrant): boolean =>
      !backend.makesCalls &&
      side.passes.every((pass) => pass.rows.every((row) => ledger.get(pass, row)?.status === "waiting"))
    const writer = yield* TableWriter
    const file = path.join(folder, reportFiles.json)
    if (!entrants.some(foundNothing) || (yield* writer.version(file)) === undefined) return
    yield* warn(
      `the cache has no answer for this study, so the earlier report is kept as ${yield* writer.setAside(file)}`,
    )
  })

/** However the run ends, by Ctrl-C too, the report of what it has got is written. */
const runAndReport = (
  plan: Plan,
  entrants: ReadonlyArray<Entrant>,
  folder: string,
): Effect.Effect<Report, FileError | RunStopped, TableWriter> =>
  Effect.uninterruptibleMask((restore) =>
    Effect.gen(function* () {
      yield* makeFolder(folder)
      const ledger = new Ledger()
      const meter = yield* makeMeter(entrants)
      const running = Effect.zipRight(meter.show, runStudy(plan.study, entrants, ledger, meter.observe))
      const exit = yield* Effect.exit(restore(Effect.scoped(running)))
      const spent = yield* meter.spent
      const record = recordOf(plan, entrants, ledger, whyStopped(exit, plan.study.language))
      yield* keepEarlierReport(entrants, ledger, folder)
      const report = yield* writeReport(record, folder)
      if (Exit.isSuccess(exit)) yield* Effect.forEach(gapsIn(record.rows), warn)
      yield* say(summary(report, folder))
      if (spent !== undefined) yield* say(spent)
      return yield* Effect.as(exit, report)
    }),
  )

export const run = (
  flags: RunFlags,
): Effect.Effect<void, InputError | FileError | SetupError | RunStopped | CheckFailed, Paths> =>
  Effect.gen(function* () {
    const study = yield* loadStudy(flags.file)
    const plan = yield* loadPlan({ ...study, encoding: flags.encoding ?? study.encoding })
    const entrants = yield* openBackends(plan, flags.dryRun || flags.offline ? "replay" : "live")
    yield* Effect.forEach(warningsOf(plan, entrants), warn)
    if (flags.dryRun) return yield* say(forecastText(yield* forecastStudy(study, entrants)))

    const folder = flags.out ?? path.join(path.dirname(flags.file), "report")
    const { verdict } = yield* runAndReport(plan, entrants, folder)
    if (flags.check && verdict !== "pass") return yield* new CheckFailed({ verdict })
  }).pipe(
    Effect.scoped,
    Effect.provide([TableReaderLayers.layerFiles, TableWriterLayers.layerFiles, TrainerLayers.layerWithProgress]),
  )
