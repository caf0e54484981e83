import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Ref from "effect/Ref"
import * as Stream from "effect/Stream"
import type { Localised } from "../../domain/base/text/Language.js"
import { version } from "../../domain/base/version.js"
import { labelsOf } from "../../domain/classifier/Question.js"
import type { DataRow } from "../../domain/study/dataset/Dataset.js"
import type { Study } from "../../domain/study/file/Study.js"
import type { StudyRecord } from "../../domain/study/record/StudyRecord.js"
import { afterFailure, healthy, reasonToStop, untried } from "../../domain/study/run/health.js"
import { type Ledger, recordRows } from "../../domain/study/run/Ledger.js"
import { chainsOf, type Pass, type Plan, type Side } from "../../domain/study/run/Plan.js"
import type { Role } from "../../domain/study/Variant.js"
import { askRow, type Step } from "./askRow.js"
import type { Backend } from "./Backend.js"
import { isFromAnother } from "./backends/remote.js"

/** Going on would only waste calls. */
export class RunStopped extends Data.TaggedError("RunStopped")<{ readonly role: Role; readonly reason: Localised }> {
  override get message(): string {
    return `the run stopped at the ${this.role}: ${this.reason.en}`
  }
}

/** A side of the plan, with the backend that answers for it. */
export interface Entrant {
  readonly side: Side
  readonly backend: Backend
}

/** Is told of each step, as it is made. */
export type Observer = (step: Step, backend: Backend) => Effect.Effect<void>

/** One backend's work, in two parts. */
interface Runner {
  readonly firstCallAlone: Effect.Effect<void, RunStopped>
  readonly theRest: Effect.Effect<void, RunStopped>
}

const makeRunner = (
  study: Study,
  { side, backend }: Entrant,
  ledger: Ledger,
  observe: Observer,
): Effect.Effect<Runner> =>
  Effect.gen(function* () {
    const chains = chainsOf(side)
    const health = yield* Ref.make(untried)

    const watch = ({ turnId }: DataRow, { reply, error }: Step): Effect.Effect<void, RunStopped> =>
      Effect.gen(function* () {
        const stop = (reason: Localised): RunStopped => new RunStopped({ role: side.role, reason })
        if (reply && isFromAnother(backend, reply)) {
          const advice = "where a gateway renames the model, give that name as expect_model"
          return yield* stop({
            en: `${reply.model} answered in place of ${backend.pinned_model}; ${advice}`,
            zh: `作答的是 ${reply.model}，而不是 ${backend.pinned_model}；若是网关改了模型名，请把它填入 expect_model`,
          })
        }
        if (reply) yield* Ref.set(health, healthy)
        if (error === undefined) return
        const now = yield* Ref.updateAndGet(health, (before) => afterFailure(before, error, turnId))
        const reason = reasonToStop(now, error, study.countRefusalsWrong)
        if (reason !== undefined)
          return yield* stop({ en: `${reason.en} (at turn ${turnId})`, zh: `${reason.zh}，停在 ${turnId}` })
      })

    const settle = (pass: Pass, row: DataRow): Effect.Effect<Step, RunStopped> =>
      askRow(study, backend, ledger, pass, row).pipe(
        Effect.tap(({ outcome }) => ledger.set(pass, row, outcome)),
        Effect.tap((step) => observe(step, backend)),
        Effect.tap((step) => (backend.makesCalls ? watch(row, step) : Effect.void)),
      )

    /** One row at a time until a call has really gone out and the backend is known to work. */
    const firstCallAlone = Effect.gen(function* () {
      for (const { pass, rows } of chains) {
        for (const row of rows) {
          const { reply, error } = yield* settle(pass, row)
          const called = backend.makesCalls && (reply ? !reply.cached : error !== undefined)
          if (called && (yield* health).proven) return
        }
      }
    })

    const theRest = Stream.fromIterable(chains).pipe(
      Stream.map(({ pass, rows }) => ({ pass, rows: rows.filter((row) => !ledger.get(pass, row)) })),
      Stream.filter(({ rows }) => rows.length > 0),
      Stream.mapEffect(({ pass, rows }) => Effect.forEach(rows, (row) => settle(pass, row), { discard: true }), {
        concurrency: side.limits.concurrency,
        unordered: true,
      }),
      Stream.runDrain,
    )

    return { firstCallAlone, theRest }
  })

/**
 * Fills the ledger. Every backend is tried before any is run in full, so a wrong key shows at once. They then take
 * turns, which keeps the limits also where both are on one server.
 */
export const runStudy = (
  study: Study,
  entrants: ReadonlyArray<Entrant>,
  ledger: Ledger,
  observe: Observer = () => Effect.void,
): Effect.Effect<void, RunStopped> =>
  Effect.gen(function* () {
    const runners = yield* Effect.forEach(entrants, (entrant) => makeRunner(study, entrant, ledger, observe))
    for (const runner of runners) yield* runner.firstCallAlone
    for (const runner of runners) yield* runner.theRest
  })

/** What was noticed before the run, in the study's language. */
export const warningsOf = ({ study, data }: Plan, entrants: ReadonlyArray<Entrant>): ReadonlyArray<string> =>
  [...data.warnings, ...entrants.flatMap(({ backend }) => backend.warnings)].map((warning) => warning[study.language])

/** The record of a run, as far as it got. `stopped` says why it ended early, if it did. */
export const recordOf = (
  plan: Plan,
  entrants: ReadonlyArray<Entrant>,
  ledger: Ledger,
  stopped: string | null,
): StudyRecord => {
  const { title, language, gated, questions, confidence, gates, strata, watch, anchor } = plan.study
  const further = Object.entries(questions).slice(1)
  return {
    setup: {
      title,
      language,
      client: `turnout ${version}`,
      questions: [
        { name: gated.name, labels: labelsOf(gated.question) },
        ...further.map(([name, question]) => ({ name, labels: labelsOf(question) })),
      ],
      arms: entrants.flatMap(({ side: { role, spec, variants, repeats }, backend: { model, pinned_model, price } }) =>
        variants.map((variant) => ({ role, variant, backend: spec.backend, model, pinned_model, repeats, price })),
      ),
      confidence,
      gates,
      strata,
      watch,
      anchor: anchor && { accuracy: anchor.accuracy },
      warnings: warningsOf(plan, entrants),
      stopped,
    },
    rows: recordRows(plan, ledger),
  }
}
