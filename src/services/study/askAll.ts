import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import { identity } from "effect/Function"
import * as Ref from "effect/Ref"
import * as Stream from "effect/Stream"
import type { Localised } from "../../domain/base/text/Language.js"
import { isPinnedModel } from "../../domain/classifier/remote/Reply.js"
import type { DataRow } from "../../domain/study/dataset/Dataset.js"
import type { Study } from "../../domain/study/file/Study.js"
import { afterFailure, healthy, reasonToStop, untried } from "../../domain/study/run/health.js"
import type { Outcomes } from "../../domain/study/run/Outcomes.js"
import { chainsOf, type Round } from "../../domain/study/run/Plan.js"
import { anotherModelAnswered, atTurn } from "../../domain/study/run/wording.js"
import type { Role } from "../../domain/study/Variant.js"
import { askRow, type RowResult } from "./askRow.js"
import type { Backend } from "./Backend.js"
import type { ReadySide, Run } from "./prepareRun.js"

/** A backend fails in such a way that going on would only waste calls. */
export class RunStopped extends Data.TaggedError("RunStopped")<{ readonly role: Role; readonly reason: Localised }> {
  override get message(): string {
    return `the run stopped at the ${this.role}: ${this.reason.en}`
  }
}

/** Is told of each row's result as it comes. */
export type OnResult = (result: RowResult, backend: Backend) => Effect.Effect<void>

/** One backend's work, in two parts. */
interface Work {
  readonly firstCallAlone: Effect.Effect<void, RunStopped>
  readonly theRest: Effect.Effect<void, RunStopped>
}

const workOf = (study: Study, side: ReadySide, outcomes: Outcomes, onResult: OnResult): Effect.Effect<Work> =>
  Effect.gen(function* () {
    const { backend, role } = side
    const chains = (backend.arrange ?? identity)(chainsOf(side))
    const health = yield* Ref.make(untried)

    const checkHealth = ({ turnId }: DataRow, { reply, error }: RowResult): Effect.Effect<void, RunStopped> =>
      Effect.gen(function* () {
        if (reply && !isPinnedModel({ pinnedModel: backend.pinned_model }, reply)) {
          return yield* new RunStopped({ role, reason: anotherModelAnswered(reply.model, backend.pinned_model) })
        }
        if (reply) yield* Ref.set(health, healthy)
        if (error === undefined) return
        const now = yield* Ref.updateAndGet(health, (before) => afterFailure(before, error, turnId))
        const reason = reasonToStop(now, error, study.countRefusalsWrong)
        if (reason !== undefined) return yield* new RunStopped({ role, reason: atTurn(reason, turnId) })
      })

    const ask = (round: Round, row: DataRow): Effect.Effect<RowResult, RunStopped> =>
      askRow(study, backend, outcomes, round, row).pipe(
        Effect.tap(({ outcome, reply }) => outcomes.set(round, row, outcome, reply?.cachedOn)),
        Effect.tap((result) => onResult(result, backend)),
        Effect.tap((result) => (backend.makesCalls ? checkHealth(row, result) : Effect.void)),
      )

    /** Asks one row at a time, until a call has really gone out and the backend is known to work. */
    const firstCallAlone = Effect.gen(function* () {
      for (const { round, rows } of chains) {
        for (const row of rows) {
          const { reply, error } = yield* ask(round, row)
          const called = backend.makesCalls && (reply ? !reply.cached : error !== undefined)
          if (called && (yield* health).proven) return
        }
      }
    })

    const theRest = Stream.fromIterable(chains).pipe(
      Stream.map(({ round, rows }) => ({ round, rows: rows.filter((row) => !outcomes.get(round, row)) })),
      Stream.filter(({ rows }) => rows.length > 0),
      Stream.mapEffect(({ round, rows }) => Effect.forEach(rows, (row) => ask(round, row), { discard: true }), {
        concurrency: side.limits.concurrency,
        unordered: true,
      }),
      Stream.runDrain,
    )

    return { firstCallAlone, theRest }
  })

/**
 * Asks every row of every arm, and fills `outcomes`. Each backend is tried before any is run in full, so a wrong key
 * shows at once. They then run one after the other, which keeps the limits also where both are on one server.
 */
export const askAll = (
  { study, sides }: Run,
  outcomes: Outcomes,
  onResult: OnResult,
): Effect.Effect<void, RunStopped> =>
  Effect.gen(function* () {
    const works = yield* Effect.forEach(sides, (side) => workOf(study, side, outcomes, onResult))
    for (const work of works) yield* work.firstCallAlone
    for (const work of works) yield* work.theRest
  })
