import * as Context from "effect/Context"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { ReadError } from "../../domain/base/files/InputError.js"
import type { Localised } from "../../domain/base/text/Language.js"
import type { CallError } from "../../domain/classifier/remote/CallError.js"
import type { Call, Inquiry } from "../../domain/classifier/remote/Inquiry.js"
import { noUsage, type Reply } from "../../domain/classifier/remote/Reply.js"
import type { SetupError } from "../../domain/classifier/remote/SetupError.js"
import type { Study } from "../../domain/study/file/Study.js"
import type { ArmSetup } from "../../domain/study/record/Setup.js"
import type { Chain, Side } from "../../domain/study/run/Plan.js"
import type { Rules } from "../../domain/study/run/variants.js"
import type { Variant } from "../../domain/study/Variant.js"
import type { Cells } from "../../domain/tables/Table.js"

/** One row in one variant. It holds neither the row's gold nor its reply. */
export interface Task extends Inquiry {
  readonly variant: Variant
  readonly state: Cells
  readonly sample: NonNullable<Inquiry["sample"]>
  /** The cells that a `column` backend asked for. */
  readonly logged: Cells
}

/** `ms` is null where nothing was timed. */
export type BackendReply = Omit<Reply, "ms"> & { readonly ms: number | null }

/** A classifier in a study. Carrying and the invariants are the run's work, and not a backend's. */
export interface Backend
  extends Pick<ArmSetup, "model" | "pinned_model" | "price" | "folds">,
    Pick<Rules, "answersOnly"> {
  /** Whether answers come from outside this process. Its first call then goes alone, and failures can stop the run. */
  readonly makesCalls: boolean
  readonly warnings: ReadonlyArray<Localised>
  /** The call behind an answer, where answers are paid for. */
  readonly preview?: (task: Task) => Call
  /** Puts the rows in the order in which it answers them soonest, where that matters. */
  readonly arrange?: (chains: ReadonlyArray<Chain>) => ReadonlyArray<Chain>
  /** It may leave out any question but the first. */
  readonly answer: (task: Task) => Effect.Effect<BackendReply, CallError>
}

/** What is true of every backend that works out its answers in this process. */
export const inProcess = {
  pinned_model: null,
  price: { input: 0, output: 0 },
  makesCalls: false,
  warnings: [],
} as const

/** The reply of such a backend, with the time that its answers took. */
export const timedReply = (answering: Effect.Effect<Reply["answers"]>): Effect.Effect<BackendReply> =>
  Effect.map(Effect.timed(answering), ([took, answers]) => ({
    model: null,
    answers,
    usage: noUsage,
    ms: Number(Duration.toMillis(took).toFixed(3)),
  }))

export type OpenError = ReadError | SetupError

/** Every kind of backend that a study file can name. */
export class Backends extends Context.Tag("turnout/Backends")<
  Backends,
  {
    /** Readies a side's backend and asks it nothing, so a missing key or file is found before anything is paid for. */
    readonly open: (study: Study, side: Side) => Effect.Effect<Backend, OpenError, Scope.Scope>
  }
>() {}
