import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Struct from "effect/Struct"
import { InputError, type ReadError } from "../../../domain/base/files/InputError.js"
import { lookup } from "../../../domain/base/schema/Dictionary.js"
import type { Export } from "../../../domain/study/export/Export.js"
import { exportable } from "../../../domain/study/export/exportable.js"
import type { Study } from "../../../domain/study/file/Study.js"
import { armName, gatedVariant } from "../../../domain/study/Variant.js"
import { turnColumns } from "../../../domain/tables/Turn.js"
import type { TableReader } from "../../tables/TableReader.js"
import { trainForExport } from "../backends/local.js"
import { promptOf } from "../backends/remote.js"
import { digestsOf } from "../digests.js"
import { loadPlan } from "../prepareRun.js"
import { ReportStore } from "../ReportStore.js"
import type { StudyFiles } from "../StudyFiles.js"
import type { Trainer } from "../Trainer.js"

/** A study's gated arm, with what the report at `source` found. It refuses a study that the report doesn't describe. */
export const exportStudy = (
  study: Study,
  source: string,
): Effect.Effect<Export, ReadError, ReportStore | StudyFiles | TableReader | Trainer> =>
  Effect.gen(function* () {
    const { file, candidate } = study
    const backend = yield* Either.mapLeft(
      exportable(candidate),
      (why) => new InputError({ file, field: "candidate", problem: `can't be exported: ${why}` }),
    )
    const store = yield* ReportStore
    const blocked = yield* store.laterBlockedRun(source)
    const next =
      blocked === undefined ? "Run the study" : `The last run was blocked: clear what ${blocked} names, run it again`
    const runFirst = (at: string, problem: string): InputError =>
      new InputError({ file: at, problem: `${problem}. ${next}, then export it: turnout study run ${file}` })

    const { verdict, settled, meta, arms } = yield* Effect.mapError(store.read(source), (error) =>
      error._tag === "FileError" && error.code === "ENOENT" ? runFirst(source, "has no report") : error,
    )
    const { run, title } = meta.setup
    if (run === undefined) return yield* runFirst(source, "doesn't record which study it is from")
    const plan = yield* loadPlan(study)
    const now = yield* digestsOf(plan)
    const changed = `has changed since the report in ${source}`
    if (now.data_digest !== run.data_digest) {
      const what = study.labelFile === undefined ? changed : `this file, or a label in ${study.labelFile}, ${changed}`
      return yield* runFirst(study.data, what)
    }
    if (now.study_digest !== run.study_digest)
      return yield* runFirst(file, `this study, or a file that it names, ${changed}`)

    const [side] = plan.sides
    const variant = gatedVariant(side.variants) ?? "V0"
    const arm = armName({ role: "candidate", variant })
    const figures = lookup(arms, arm)
    // The rows that an unfinished arm did answer are no fair sample to set a cut-off by.
    const isUnfinished = meta.obstacles.some((obstacle) => obstacle.kind === "unanswered" && obstacle.arm === arm)
    return {
      study: {
        title,
        verdict,
        settled,
        ...Struct.pick(run, "date", "data_digest"),
        rows: figures?.n ?? 0,
        accuracy: figures?.accuracy[study.gated.name] ?? null,
        cutoff: isUnfinished ? null : (figures?.advice?.cutoff ?? null),
      },
      variant,
      ...Struct.pick(study, "state", "questions", "gated", "invariants", "continuation"),
      columns: Object.fromEntries(
        Object.entries(study.columns ?? {}).filter(([ours]) => [...study.state, ...turnColumns].includes(ours)),
      ),
      backend,
      limits: side.limits,
      prompt: yield* promptOf(candidate),
      weights: candidate.backend === "local" ? yield* trainForExport(study, side, candidate, variant) : undefined,
    }
  }).pipe(Effect.withSpan("exportStudy"))
